// Where a thread can stand between two steps, and what it offers there: the one definition of
// choosing, waiting, end points and labels. docs/systems.md gives the rules in words.

#pragma once

#include "ir/support/Budget.h"
#include "ir/system/Frames.h"

namespace parley {

/// The open calls, outermost first. All frames but the last are suspended at a `Call`.
using Stack = llvm::SmallVector<Frame, 1>;

/// Appends words that tell the stack from every other, for an `Interner`.
void encode(const Stack &stack, llvm::SmallVectorImpl<uint32_t> &words);

/// One way in which a thread at an end point reaches its end, as `final` sees it.
struct Ending {
  /// Its first frame there. Only the variables that `final` names have values.
  Values values;
  /// Of the labels that `final` names: those that it has passed since its last step on the way
  /// there, or on the way to a receive that it is ready for. In order.
  std::vector<MarkId> marks;

  friend bool operator==(const Ending &, const Ending &) = default;
};

struct Position {
  enum class Kind : uint8_t {
    /// Has committed to its one offer, which may be a receive.
    Committed,
    /// Waits at a choice on all the receives among its offers. The other offers never wait.
    Waiting,
    Finished,
    /// At a `choice` that offers no branch: blocked, and waits on nobody.
    Stuck,
    /// In a silent loop with no way out: it is not blocked, but never takes another step.
    Spinning,
    /// The run ends here with `fault`.
    Failed,
    /// The next call would pass the limit on depth, so nothing is known from here on.
    TooDeep,
  };
  Kind kind = Kind::Committed;
  /// Where it stands. `settle` of this stack gives this position first, but for labels passed.
  Stack stack;
  /// The thread as it stands at each step that it can take next. Unless that step touches a shared
  /// variable, `Frames::operands` does not throw for it.
  std::vector<Stack> offers;
  /// Of `Waiting`: other alternatives, which it enters by a silent move that is always possible.
  /// `settle` of each gives one position: committed to an `acquire`, `await` or `join`, or
  /// `Spinning`, `Failed` or `TooDeep`.
  std::vector<Stack> commitments;
  /// Not empty exactly at an end point, which is `Finished` or `Waiting`. There the thread may
  /// rest: give up all but its receives, until it takes one.
  std::vector<Ending> endings;
  /// It was reached by passing over a step inside a waiting position that `settle` also gives, and
  /// can do nothing which that one cannot. Only checks about being stuck need it.
  bool narrowed = false;
  Fault fault;

  bool isEndPoint() const { return !endings.empty(); }
};

class Positions {
public:
  /// For the threads of `process`, with at most `maxDepth` frames.
  Positions(const Frames &frames, ProcessId process, Budget &budget, size_t maxDepth = 1000)
      : frames(frames), process(process), budget(budget), maxDepth(maxDepth) {}

  /// The positions that a thread can pick by itself, from the stack that it starts with or that a
  /// step left it with. There is at least one. To take an offer, replace its last frame by what
  /// `Frames::perform`, `refuse` or `receive` gives, and settle again.
  std::vector<Position> settle(const Stack &start) const;

  /// Every stack that the thread can pass or look through before its next step, `start` first. It
  /// is in a thread class if one of these is; but only a `Finished` position makes it `finished`.
  /// The stack at the very end of its code is left out unless it can finish there.
  std::vector<Stack> sightings(const Stack &start) const;

  /// The stacks one silent instruction later. None at a step, at the end, or past the limit on
  /// depth. Throws `Fault`.
  llvm::SmallVector<Stack, 2> successors(const Stack &stack) const;
  /// Whether the thread is at a choice that it leaves to its messages.
  bool waitsAt(const Stack &stack) const;

private:
  class Closure;
  class Settler;

  const Frames &frames;
  ProcessId process;
  Budget &budget;
  size_t maxDepth;
};

/// The calls past the limit on depth that hide some of what the position could do. A `Waiting` one
/// that has some is a guess: its offers are real, but the thread may have to commit to them.
std::vector<Stack> hiddenCalls(const Frames &frames, const Position &position, size_t maxDepth);

/// Whether `final` holds, given an ending for each of `System::processes`. Throws `Fault`.
bool isFinal(const Frames &frames, llvm::ArrayRef<const Ending *> endings,
             llvm::ArrayRef<int32_t> shared);

} // namespace parley
