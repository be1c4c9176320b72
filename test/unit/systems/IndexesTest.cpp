// What code may do with the indexes of a family whose members are to be interchangeable. A check
// turns to symmetry only once its plain search has grown large, so these go to it directly.

#include "backend/systems/inquiry/Inquiry.h"
#include "backend/systems/inquiry/SymmetricSearch.h"
#include "backend/systems/tables/Compiled.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley {
namespace {

struct Conduct {
  /// What the hub does once it has heard from the members `x` and `y`.
  std::string hub;
  /// What each member does once it has spoken.
  std::string member;
  std::string sharedVariables;
};

std::string systemWith(const Conduct &conduct) {
  return R"(
    const N = 3;
    process Hub, W[N];
    message a, who(w: 0..N - 1), some(w: 0..N - 2);
    lock F[N];
    system S {
      proc differ(p: process, q: process) { assert p != q; }
  )" + conduct.sharedVariables +
         "process Hub { receive a from W[let x]; receive a from W[let y]; " + conduct.hub +
         "} process W[i] { send a to Hub; " + conduct.member + "} }";
}

/// How the symmetric search for a run-time error ends, or nothing if no symmetry is found.
std::optional<Search::Status> searchSymmetrically(const Conduct &conduct) {
  test::Model model(systemWith(conduct));
  Query query = model.query();
  ObjectId id = model.object("S");
  std::optional<Symmetric> symmetric =
      findSymmetry(model.module()[id].as<System>(), query.vocabulary(), anyFamily);
  if (!symmetric)
    return std::nullopt;
  Plan plan = {.limits = {.messages = 1}};
  SymmetricSearch sorted(*symmetric, traitsOf(id, query), {}, plan, query.vocabulary(),
                         query.budget);
  return sorted.search().run(UINT64_MAX);
}

TEST(Indexes, AreRenamedWhereverTheyAreKept) {
  std::string calls = "send a to W[x]; send a to W[y]; receive a from W[x]; receive a from W[y];";
  std::string answers = "receive a from Hub; send a to Hub;";
  const Conduct cases[] = {
      {"var seen: bool[N] = false; seen[x] = true;" + calls + "assert seen[x];", answers},
      {"last = x;" + calls + "assert last == x;", answers, "shared last: 0..N - 1 = 0;"},
      {"receive who(let k) from W[x]; assert k == x;", "send who(i) to Hub;"},
  };
  for (const Conduct &conduct : cases)
    EXPECT_EQ(searchSymmetrically(conduct), Search::Status::Exhausted) << conduct.hub;
}

TEST(Indexes, ThatTellMembersApartRuleOutSymmetry) {
  const Conduct cases[] = {
      {"assert x != 2;"},
      {"assert x < y;"},
      {"assert x + y != 1;"},
      {"differ(W[x], W[2]);"},
      {"acquire F[2]; acquire F[x];"},
      {"send some(x) to W[y];"},
      {"var narrow: 0..N - 2 = x;"},
      {"var short: bool[N - 1] = false; short[x] = true;"},
      {"var k: 0..N - 1 = 0; k = N; k = x;"},
      {"var k: 0..N - 1 = 0; receive who(k) from W[x];", "send who(i) to Hub;"},
      {"", "assert i != 2;"},
  };
  for (const Conduct &conduct : cases)
    EXPECT_EQ(searchSymmetrically(conduct), std::nullopt) << conduct.hub << conduct.member;
}

TEST(Indexes, OfTwoFamiliesShareNoPlace) {
  const std::pair<std::string, size_t> cases[] = {
      {"partner[x] = y; assert partner[x] == y;", 2},
      {"var k: 0..3 = 3; k = x; k = 3; var m: 0..3 = 3; m = y;", 2},
      {"assert x != y;", 0},
      {"partner[x] = y; partner[y] = y;", 0},
      {"send who(x) to A[x]; send who(y) to A[x];", 0},
      {"assert y != 2;", 1},
  };
  for (const auto &[hub, count] : cases) {
    test::Model model(R"(
      process Hub, A[3], B[3]; message a, who(w: 0..2);
      system S {
        shared partner: (0..3)[3] = 3;
        process A[i] { send a to Hub; }
        process B[i] { send a to Hub; }
        process Hub { receive a from A[let x]; receive a from B[let y]; )" +
                      hub + "} }");
    ObjectId id = model.object("S");
    std::optional<Symmetric> symmetric =
        findSymmetry(model.module()[id].as<System>(), model.module().vocabulary, anyFamily);
    EXPECT_EQ(symmetric ? symmetric->families.size() : 0, count) << hub;
  }
}

} // namespace
} // namespace parley
