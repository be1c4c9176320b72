// `contextual` against every path of one thread, with the locks counted as it goes.

#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace parley::test {
namespace {

constexpr unsigned helperCount = 3;
/// The first is plain, and the second re-entrant.
constexpr const char *lockNames[] = {"A", "M"};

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
    unsigned lock = random.below(2);
    unsigned draw = random.below(depth == 0 ? 50 : 100);
    auto inner = [&] { return randomBlock(random, depth - 1, firstCallee); };
    if (draw < 10) {
      block.push_back({random.percent(50) ? Acquire : Release, lock});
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
      block.push_back({Release, lock});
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
  std::string lock = lockNames[statement.operand % 2];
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
    return "flag = not flag;";
  case If:
    return "if flag " + textOf(statement.block) + " else " + textOf(statement.otherBlock);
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
  using Held = std::array<unsigned, 2>;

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
      return release(statement.operand, way, open);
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
    return way.held[0] > 1 ? Ways() : Ways{way};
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

TEST(Contextual, AgreesWithEveryPathOfOneThread) {
  std::set<Verdict> verdicts;
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    bool recurses = seed % 3 == 0;
    std::string text = "lock A; reentrant lock M;\nsystem S {\n  shared flag: bool = false;\n";
    std::vector<LockBlock> helpers;
    for (unsigned index = 0; index < helperCount; ++index) {
      helpers.push_back(randomBlock(random, 2, recurses ? 0 : index + 1));
      text += "  proc p" + std::to_string(index) + "() " + textOf(helpers.back()) + "\n";
    }
    LockBlock process = randomBlock(random, 2, 0);
    text += "  process P " + textOf(process) + "\n}\n";

    examine(seed, text, "", [&](const std::string &whole) {
      PathFollower paths(process, helpers);
      Outcome outcome = Model(whole).check("contextual(S)");
      verdicts.insert(outcome.verdict);
      // Helpers that are not contextual are followed only up to a limit, and not into recursion.
      // Nor can the search that follows the flag always tell whose hold it sees.
      llvm::StringRef reason = outcome.message;
      bool isPastLimit = outcome.verdict == Verdict::Unknown &&
                         (recurses || reason.contains("by more than") || reason.contains("may be"));
      if (isPastLimit || (!paths.foundBreach && !paths.isWhole))
        return leaveOut();
      EXPECT_EQ(outcome.verdict, paths.foundBreach ? Verdict::Fails : Verdict::Holds)
          << outcome.message;
    });
  }
  EXPECT_VARIETY(verdicts.contains(Verdict::Holds) && verdicts.contains(Verdict::Fails));
}

} // namespace
} // namespace parley::test
