// Compares the symmetric search with the plain one, on random systems that treat the members
// of a family alike, or nearly so.

#include "RandomFamilies.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/Service.h"
#include "backend/systems/inquiry/Inquiry.h"
#include "backend/systems/inquiry/SymmetricSearch.h"
#include "backend/systems/tables/Compiled.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley {
namespace {

/// What a search reaches, with nothing in it that tells members apart.
struct Census {
  Search::Status status;
  size_t states;
  /// For each state: the sorted points of its threads, then the sorted lengths of its queues.
  std::set<llvm::SmallVector<uint32_t>> kinds;
};

Census takeCensus(Search &search) {
  constexpr uint64_t mostStates = 20'000;
  Census census = {search.run(mostStates), search.size()};
  for (StateId state = 0; census.status == Search::Status::Exhausted && state < search.size();
       ++state) {
    const Configuration &now = search.load(state);
    llvm::SmallVector<uint32_t> kind;
    for (const Configuration::Thread &thread : now.threads)
      kind.push_back(
          now.space.tabulator.source(thread.table, thread.local).position.stack[0].point.index);
    for (uint32_t channel = 0; channel < now.space.queues.size(); ++channel)
      if (uint32_t length = now.queue(channel).length)
        kind.push_back(UINT32_MAX - length);
    llvm::sort(kind);
    census.kinds.insert(kind);
  }
  return census;
}

/// Compares on those systems of one family, or of two, in which a symmetry is found.
void examineSymmetric(
    size_t count, llvm::function_ref<void(test::Model &, ObjectId, const Symmetric &)> compare) {
  for (uint64_t seed : test::seeds(count)) {
    std::string system =
        seed % 4 == 0 ? test::randomClientsAndServers(seed) : test::randomHub(seed, 3);
    test::examine(seed, system, [&](const std::string &text) {
      test::Model model(text);
      ObjectId id = model.object("S");
      std::optional<Symmetric> symmetric =
          findSymmetry(model.module()[id].as<System>(), model.module().vocabulary, anyFamily);
      if (!symmetric)
        return test::leaveOut();
      compare(model, id, *symmetric);
    });
  }
}

TEST(Symmetry, ReachesTheSameKindsOfState) {
  size_t reduced = 0;
  size_t withTwoFamilies = 0;
  examineSymmetric(200, [&](test::Model &model, ObjectId id, const Symmetric &symmetric) {
    Query query = model.query();
    Plan plan = {.limits = {.messages = 1},
                 .goal = [](const Configuration &now) { return now.hasFailed; }};
    const Traits &traits = traitsOf(id, query);
    SymmetricSearch sorted(symmetric, traits, {}, plan, query.vocabulary(), query.budget);
    Census few = takeCensus(sorted.search());
    if (few.status != Search::Status::Exhausted)
      return test::leaveOut();

    Compiled compiled(id, Detail::Code, {}, query);
    Search plain(compiled.tables(), compiled.tabulator, traits, plan, query.budget);
    Census all = takeCensus(plain);
    ASSERT_NE(all.status, Search::Status::Found);
    if (all.status == Search::Status::Exhausted) {
      // A choice whose branches do the same for one member is no state of that member's own
      // table.
      ASSERT_TRUE(std::ranges::includes(few.kinds, all.kinds));
      reduced += 2 * few.states < all.states;
      withTwoFamilies += symmetric.families.size() == 2 && 12 * few.states < all.states;
    }
  });
  EXPECT_VARIETY(reduced > 10 && withTwoFamilies > 10);
}

TEST(Symmetry, FollowsEachSubjectThroughTheSorting) {
  std::set<Verdict> seen;
  examineSymmetric(200, [&](test::Model &model, ObjectId id, const Symmetric &symmetric) {
    Query query = model.query();
    const Traits &traits = traitsOf(id, query);
    Plan plan = {.limits = {.messages = 1},
                 .reduction = Plan::Reduction::Extensions,
                 .skipsForced = traits.isTabular(),
                 .keepsGraph = true};
    SymmetricSearch sorted(symmetric, traits, {}, plan, query.vocabulary(), query.budget);
    if (sorted.search().run(1'000) != Search::Status::Exhausted)
      return test::leaveOut();
    for (auto [subjects, claim] : {std::pair(Subjects::Threads, "progress(S) within 1"),
                                   std::pair(Subjects::Channels, "delivers(S) within 1")}) {
      Verdict verdict = model.check(claim, {.reduce = false}).verdict;
      EXPECT_EQ(servesAll(subjects, sorted.search()), verdict == Verdict::Holds) << claim;
      seen.insert(verdict);
    }
  });
  EXPECT_VARIETY(seen.contains(Verdict::Holds) && seen.contains(Verdict::Fails));
}

/// Runs the symmetric search of `S` for up to 1,000 states, or to a run-time error.
void searchSorted(llvm::StringRef text, llvm::function_ref<void(Search &, test::Model &)> inspect) {
  test::Model model(text);
  ObjectId id = model.object("S");
  Query query = model.query();
  std::optional<Symmetric> symmetric =
      findSymmetry(query.module()[id].as<System>(), query.vocabulary(), anyFamily);
  ASSERT_TRUE(symmetric);
  Plan plan = {.reduction = Plan::Reduction::Extensions, .stances = true, .keepsGraph = true};
  SymmetricSearch sorted(*symmetric, traitsOf(id, query), {}, plan, query.vocabulary(),
                         query.budget);
  sorted.search().run(1'000);
  inspect(sorted.search(), model);
}

TEST(Symmetry, ServesNoThreadThatAwaitsInVain) {
  std::set<Verdict> seen;
  for (uint64_t seed : test::seeds(60)) {
    test::examine(seed, test::randomAwaiters(seed), [&](const std::string &text) {
      searchSorted(text, [&](Search &search, test::Model &model) {
        if (search.status() != Search::Status::Exhausted)
          return test::leaveOut();
        Verdict verdict = model.check("deadlock_free(S)", {.reduce = false}).verdict;
        if (servesAll(Subjects::Threads, search))
          EXPECT_EQ(verdict, Verdict::Holds);
        else
          EXPECT_EQ(model.check("progress(S)", {.reduce = false}).verdict, Verdict::Fails);
        seen.insert(verdict);
      });
    });
  }
  EXPECT_VARIETY(seen.contains(Verdict::Holds) && seen.contains(Verdict::Fails));
}

// In the next two, one member has so many states that it is sorted into every place in turn.

TEST(Symmetry, IgnoresNoMemberWhosePlaceAnotherTakes) {
  const char *text = R"(
    process W[3]; action a, b;
    system S {
      shared tickets: 0..3 = 0;
      process W[i] {
        var mine: 0..2 = 0;
        atomic { mine = tickets; tickets = tickets + 1; }
        while mine == 0 { for k in 1..40 { do a; } }
        if mine == 1 { choice { do a; } or { do b; } assert false; }
      }
    })";
  searchSorted(text, [](Search &search, test::Model &) {
    EXPECT_EQ(search.status(), Search::Status::Found);
  });
}

TEST(Symmetry, ServesNoChannelWhosePlaceAnotherTakes) {
  const char *text = R"(
    process Hub, W[3]; message a, b, go;
    system S {
      process Hub {
        receive a from W[let busy];
        receive a from W[let deaf];
        receive a from W[_];
        send b to W[deaf];
        send go to W[busy];
        while true { send b to W[busy]; receive b from W[busy]; }
      }
      process W[i] {
        send a to Hub;
        opt {
          receive go from Hub;
          while true { for k in 1..40 { receive b from Hub; send b to Hub; } }
        }
      }
    })";
  searchSorted(text, [](Search &search, test::Model &) {
    ASSERT_EQ(search.status(), Search::Status::Exhausted);
    EXPECT_TRUE(servesAll(Subjects::Threads, search));
    EXPECT_FALSE(servesAll(Subjects::Channels, search));
  });
}

/// The arguments of the search are the system `S`, and then the patterns with these names.
Outcome searchWithCap(llvm::StringRef text, decltype(searchRace) search = searchDeadlock,
                      llvm::ArrayRef<const char *> patterns = {}) {
  test::Model model(text);
  Query query = model.query().with({model.object("S")});
  for (const char *pattern : patterns)
    query.arguments.emplace_back(model.object(pattern));
  query.within = 2;
  return search(query, {.states = 50'000});
}

TEST(Symmetry, ProvesOnlyWhatThePlainSearchDoes) {
  constexpr unsigned members = 6;
  size_t proofs = 0;
  for (uint64_t seed : test::seeds(100)) {
    std::string text = test::randomHub(seed, members);
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + text);
    auto *search = seed % 3 == 0 ? searchRace : searchDeadlock;
    if (searchWithCap(text, search).details.empty()) {
      test::leaveOut();
      continue;
    }
    Outcome plain = searchWithCap(test::randomHub(seed, members, "if i == 0 { skip; } "), search);
    ASSERT_TRUE(plain.details.empty());
    ASSERT_NE(plain.verdict, Verdict::Fails);
    proofs += plain.verdict == Verdict::Holds;
  }
  EXPECT_VARIETY(proofs > 1);
}

TEST(Symmetry, RulesOutOnlyTheClassesThatThePlainSearchDoes) {
  constexpr std::array classes = {"[W[_] holding L]", "[Hub holding L]", "[Hub in poke]",
                                  "[W[_] in same]",   "[finished]",      "[W[4] holding L]"};
  size_t proofs = 0;
  for (uint64_t seed : test::seeds(40)) {
    test::Random random(seed);
    std::string patterns = std::string("pattern First = ") + random.pick(classes) +
                           "; pattern Second = " + random.pick(classes) + ";";
    auto search = [&](const std::string &opening) {
      return searchWithCap(test::randomHub(seed, 5, opening) + patterns, searchClasses,
                           {"First", "Second"});
    };
    SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + test::randomHub(seed, 5) + patterns);
    if (search("").details.empty()) {
      test::leaveOut();
      continue;
    }
    Outcome plain = search("if i == 0 { skip; } ");
    ASSERT_TRUE(plain.details.empty());
    ASSERT_NE(plain.verdict, Verdict::Fails);
    proofs += plain.verdict == Verdict::Holds;
  }
  EXPECT_VARIETY(proofs > 1);
}

/// The hub hears from nine members in any order, which takes some 10,000 states. Then `x` is the
/// last of them, and each of these endings goes wrong for just one value of it.
TEST(Symmetry, MissesNoFaultOfOneMember) {
  const std::pair<std::string, std::string> endings[] = {
      {"seen[x] = false; assert seen[y];", ""},
      {"assert owner[x] != x;", ""},
      {"assert last != x;", ""},
      {"atomic { last = 8; } assert last != x;", ""},
      {"choice for j in 7..8 { y = j; } assert x != y;", ""},
      {"var short: bool[N - 1] = false; short[x] = true;", ""},
      {"differ(W[x], W[8]);", ""},
      {"acquire F[8]; acquire F[x];", ""},
      {"send who(y) to W[x];", "opt { receive who(i) from Hub; receive a from Hub; }"},
      {"send a to W[x] with x;", "opt { receive a from Hub with 8; receive a from Hub; }"},
      {"send a to W[x];", "opt { receive a from Hub; var narrow: 0..N - 2 = i; }"},
  };
  const std::string opening = R"(
    const N = 9; process Hub, W[N]; message a, who(w: 0..N - 1); lock F[N];
    system S {
      shared last: 0..N - 1 = 0;
      proc differ(p: process, q: process) { assert p != q; }
      process Hub {
        var x: 0..N - 1 = 0; var y: 0..N - 1 = 0; var count: 0..N = 0;
        var seen: bool[N] = false; var owner: (0..N - 1)[N] = 0;
        while count < N { receive a from W[let k]; seen[k] = true; count = count + 1; x = k; }
  )";
  for (const auto &[hub, member] : endings) {
    std::string text = opening + hub + " } process W[i] { send a to Hub; " + member + " } }";
    EXPECT_EQ(searchWithCap(text).verdict, Verdict::Fails) << hub;
  }
}

/// Sorting the members would lose track of the child.
TEST(Symmetry, MissesNoFaultOfASpawnedThread) {
  const char *text = R"(
    const N = 12; process Hub, W[N]; message a, b;
    system S {
      shared over: bool = false;
      proc watch() { while not over { } assert false; }
      process Hub {
        spawn watch();
        var x: 0..N - 1 = 0; var count: 0..N = 0;
        while count < N { receive a from W[let k]; count = count + 1; x = k; }
        for round in 1..4 { send b to W[x]; receive b from W[x]; }
        over = true;
      }
      process W[i] {
        send a to Hub;
        opt { for round in 1..4 { receive b from Hub; send b to Hub; } }
      }
    })";
  EXPECT_EQ(searchWithCap(text).verdict, Verdict::Fails);
}

} // namespace
} // namespace parley
