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
  enum class Kind : uint8_t { Acquire, Release, Call, End, Locked, Opt, Choice };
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
    } else if (draw < 50) {
      if (firstCallee < helperCount)
        block.push_back({Call, random.between(firstCallee, helperCount - 1)});
    } else if (draw < 70) {
      block.push_back({Acquire, lock});
      llvm::append_range(block, inner());
      block.push_back({Release, lock});
    } else if (draw < 80) {
      block.push_back({Locked, lock, inner()});
    } else if (draw < 90) {
      block.push_back({Opt, 0, inner()});
    } else {
      block.push_back({Choice, 0, inner(), inner()});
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

/// A path ends where the thread finishes, waits for itself, or releases a lock that it lacks.
class PathFollower {
public:
  PathFollower(const LockBlock &process, llvm::ArrayRef<LockBlock> helpers) : helpers(helpers) {
    follow(process, {Held()}, Held(), 0);
  }

  bool foundBreach = false;
  /// Whether no path was cut for its depth.
  bool isWhole = true;

private:
  using Held = std::array<unsigned, 2>;
  using Ways = std::set<Held>;

  /// `callers` is what the thread held when the call began.
  Ways follow(const LockBlock &block, Ways ways, Held callers, unsigned depth) {
    for (const LockStatement &statement : block) {
      Ways next;
      for (Held held : ways)
        next.merge(step(statement, held, callers, depth));
      ways = std::move(next);
    }
    return ways;
  }

  Ways step(const LockStatement &statement, Held held, Held callers, unsigned depth) {
    using enum LockStatement::Kind;
    unsigned lock = statement.operand;
    switch (statement.kind) {
    case Acquire:
      ++held[lock];
      return held[0] > 1 ? Ways() : Ways{held};
    case Release:
      if (held[lock]-- == 0)
        return {};
      foundBreach |= held[lock] < callers[lock];
      return {held};
    case Call:
      return call(helpers[statement.operand], held, depth + 1);
    case End:
      return {};
    case Locked: {
      Ways inside = step({Acquire, lock}, held, callers, depth);
      return follow({{Release, lock}}, follow(statement.block, inside, callers, depth), callers,
                    depth);
    }
    default: {
      Ways ways = follow(statement.block, {held}, callers, depth);
      ways.merge(follow(statement.otherBlock, {held}, callers, depth));
      return ways;
    }
    }
  }

  Ways call(const LockBlock &body, Held held, unsigned depth) {
    constexpr unsigned deepest = 4;
    isWhole &= depth <= deepest;
    if (depth > deepest || foundBreach)
      return {};
    Ways ways = follow(body, {held}, held, depth);
    foundBreach |= llvm::any_of(ways, [&](Held after) { return after != held; });
    return ways;
  }

  llvm::ArrayRef<LockBlock> helpers;
};

TEST(Contextual, AgreesWithEveryPathOfOneThread) {
  std::set<Verdict> verdicts;
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    bool recurses = seed % 3 == 0;
    std::string text = "lock A; reentrant lock M;\nsystem S {\n";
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
      // A recursion that is not contextual is outside the class that is always decided.
      if ((!paths.foundBreach && !paths.isWhole) ||
          (recurses && outcome.verdict == Verdict::Unknown))
        return leaveOut();
      EXPECT_EQ(outcome.verdict, paths.foundBreach ? Verdict::Fails : Verdict::Holds)
          << outcome.message;
    });
  }
  EXPECT_VARIETY(verdicts.contains(Verdict::Holds) && verdicts.contains(Verdict::Fails));
}

} // namespace
} // namespace parley::test
