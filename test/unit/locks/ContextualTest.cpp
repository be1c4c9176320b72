// `contextual` against every path of one thread, with the locks counted as it goes. With several
// threads it is compared with the search of every interleaving.

#include "backend/systems/Configurations.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace parley::test {
namespace {

constexpr unsigned helperCount = 3;
/// The last is re-entrant.
constexpr std::array lockNames = {"A[0]", "A[1]", "M"};
/// As the lock of a release: the one of the first two that the flag picks.
constexpr unsigned flaggedLock = lockNames.size();

struct LockStatement {
  enum class Kind : uint8_t { Acquire, Release, Call, End, Flip, Locked, Opt, Choice, If };
  Kind kind;
  /// A lock, or the procedure that is called.
  unsigned operand = 0;
  std::vector<LockStatement> block;
  std::vector<LockStatement> otherBlock;
};

using LockBlock = std::vector<LockStatement>;

LockBlock randomBlock(Random &random, unsigned depth, unsigned firstCallee) {
  using enum LockStatement::Kind;
  LockBlock block;
  for (unsigned count = random.between(1, 2); count > 0; --count) {
    unsigned lock = std::min(random.below(4), 2U);
    unsigned released = lock < 2 && random.percent(20) ? flaggedLock : lock;
    unsigned draw = random.below(depth == 0 ? 50 : 100);
    auto inner = [&] { return randomBlock(random, depth - 1, firstCallee); };
    if (draw < 10) {
      block.push_back(random.percent(50) ? LockStatement{Acquire, lock}
                                         : LockStatement{Release, released});
    } else if (draw < 13) {
      block.push_back({End});
    } else if (draw < 18) {
      block.push_back({Flip});
    } else if (draw < 50) {
      if (firstCallee < helperCount)
        block.push_back({Call, random.between(firstCallee, helperCount - 1)});
    } else if (draw < 70) {
      block.push_back({Acquire, lock});
      llvm::append_range(block, inner());
      block.push_back({Release, released});
    } else if (draw < 80) {
      block.push_back({Locked, lock, inner()});
    } else if (draw < 85) {
      block.push_back({Opt, 0, inner()});
    } else {
      block.push_back({random.percent(40) ? Choice : If, 0, inner(), inner()});
    }
  }
  return block;
}

std::string textOf(const LockBlock &block);

std::string textOf(const LockStatement &statement) {
  using enum LockStatement::Kind;
  std::string lock = statement.operand < flaggedLock ? lockNames[statement.operand] : "A[flag]";
  switch (statement.kind) {
  case Acquire:
    return "acquire " + lock + ";";
  case Release:
    return "release " + lock + ";";
  case Call:
    return "p" + std::to_string(statement.operand) + "();";
  case End:
    return "end;";
  case Flip:
    return "flag = 1 - flag;";
  case If:
    return "if flag == 1 " + textOf(statement.block) + " else " + textOf(statement.otherBlock);
  case Locked:
    return "locked " + lock + " " + textOf(statement.block);
  case Opt:
    return "opt " + textOf(statement.block);
  default:
    return "choice " + textOf(statement.block) + " or " + textOf(statement.otherBlock);
  }
}

std::string textOf(const LockBlock &block) {
  std::string text = "{ ";
  for (const LockStatement &statement : block)
    text += textOf(statement) + " ";
  return text + "}";
}

/// A path stops where the thread waits for itself, or releases a lock that it lacks.
class PathFollower {
public:
  PathFollower(const LockBlock &process, llvm::ArrayRef<LockBlock> helpers) : helpers(helpers) {
    follow(process, {Way()}, {});
  }

  bool foundBreach = false;
  /// Whether no path was cut for its depth.
  bool isWhole = true;

private:
  using Held = std::array<unsigned, lockNames.size()>;

  struct Way {
    Held held = {};
    bool flag = false;
    /// After `end`, nothing is left to do but to release the locks of the open `locked` blocks.
    bool isEnding = false;

    friend auto operator<=>(const Way &, const Way &) = default;
  };
  using Ways = std::set<Way>;

  struct OpenCall {
    Held heldByCallers = {};
    unsigned depth = 0;
  };

  Ways follow(const LockBlock &block, Ways ways, OpenCall open) {
    for (const LockStatement &statement : block) {
      Ways next;
      for (Way way : ways)
        next.merge(way.isEnding ? Ways{way} : step(statement, way, open));
      ways = std::move(next);
    }
    return ways;
  }

  Ways step(const LockStatement &statement, Way way, OpenCall open) {
    using enum LockStatement::Kind;
    Ways ways;
    switch (statement.kind) {
    case Acquire:
      return acquire(statement.operand, way);
    case Release:
      return release(statement.operand == flaggedLock ? way.flag : statement.operand, way, open);
    case Call:
      return call(helpers[statement.operand], way, {way.held, open.depth + 1});
    case End:
      way.isEnding = true;
      return {way};
    case Flip:
      way.flag = !way.flag;
      return {way};
    case If:
      return follow(way.flag ? statement.block : statement.otherBlock, {way}, open);
    case Locked:
      for (Way after : follow(statement.block, acquire(statement.operand, way), open))
        ways.merge(release(statement.operand, after, open));
      return ways;
    default:
      ways = follow(statement.block, {way}, open);
      ways.merge(follow(statement.otherBlock, {way}, open));
      return ways;
    }
  }

  static Ways acquire(unsigned lock, Way way) {
    ++way.held[lock];
    return way.held[0] > 1 || way.held[1] > 1 ? Ways() : Ways{way};
  }

  Ways release(unsigned lock, Way way, OpenCall open) {
    if (way.held[lock]-- == 0)
      return {};
    foundBreach |= way.held[lock] < open.heldByCallers[lock];
    return {way};
  }

  Ways call(const LockBlock &body, Way way, OpenCall open) {
    constexpr unsigned deepest = 4;
    isWhole &= open.depth <= deepest;
    if (open.depth > deepest || foundBreach)
      return {};
    Ways ways = follow(body, {way}, open);
    foundBreach |= llvm::any_of(
        ways, [&](Way after) { return !after.isEnding && after.held != open.heldByCallers; });
    return ways;
  }

  llvm::ArrayRef<LockBlock> helpers;
};

std::vector<LockBlock> randomHelpers(Random &random, bool recurses) {
  std::vector<LockBlock> helpers;
  helpers.reserve(helperCount);
  for (unsigned index = 0; index < helperCount; ++index)
    helpers.push_back(randomBlock(random, 2, recurses ? 0 : index + 1));
  return helpers;
}

std::string systemWith(llvm::ArrayRef<LockBlock> helpers, const std::string &processes) {
  std::string text = "lock A[2]; reentrant lock M;\nsystem S {\n  shared flag: 0..1 = 0;\n";
  for (auto [index, helper] : llvm::enumerate(helpers))
    text += "  proc p" + std::to_string(index) + "() " + textOf(helper) + "\n";
  return text + processes + "\n}\n";
}

TEST(Contextual, AgreesWithEveryPathOfOneThread) {
  std::set<Verdict> verdicts;
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    bool recurses = seed % 3 == 0;
    std::vector<LockBlock> helpers = randomHelpers(random, recurses);
    LockBlock process = randomBlock(random, 2, 0);
    std::string text = systemWith(helpers, "  process P " + textOf(process));

    examine(seed, text, "", [&](const std::string &whole) {
      PathFollower paths(process, helpers);
      if (!paths.foundBreach && !paths.isWhole)
        return leaveOut();
      Outcome outcome = Model(whole).check("contextual(S)", {.reduce = seed % 4 != 0});
      verdicts.insert(outcome.verdict);
      // The calls of a recursion may look as if they had no end.
      if (outcome.verdict == Verdict::Unknown && recurses)
        return leaveOut();
      EXPECT_EQ(outcome.verdict, paths.foundBreach ? Verdict::Fails : Verdict::Holds)
          << outcome.message;
    });
  }
  EXPECT_VARIETY(verdicts.contains(Verdict::Holds) && verdicts.contains(Verdict::Fails));
}

TEST(Contextual, AgreesWithEveryInterleaving) {
  std::set<Verdict> verdicts;
  for (uint64_t seed : seeds(100)) {
    Random random(seed);
    std::vector<LockBlock> helpers = randomHelpers(random, /*recurses=*/false);
    std::string processes = "  process P " + textOf(randomBlock(random, 2, 0));
    processes += random.pick({"\n  process Q { flag = 1; }", "\n  process Q { spawn p1(); p2(); }",
                              "\n  process Q { while true { locked M { flag = 1 - flag; } } }"});
    examine(seed, systemWith(helpers, processes), [&](const std::string &text) {
      Model model(text);
      Verdict verdict =
          searchBreach(model.query({.reduce = false}).with({model.object("S")})).verdict;
      verdicts.insert(verdict);
      EXPECT_EQ(model.check("contextual(S)").verdict, verdict);
    });
  }
  EXPECT_VARIETY(verdicts == std::set({Verdict::Holds, Verdict::Fails}));
}

} // namespace
} // namespace parley::test
