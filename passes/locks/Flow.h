// What each thread of a system can do if nothing ever holds it up: the dynamic pushdown network of
// Lammich, Müller-Olm, Seidl and Wenner, "Contextual Locking for Dynamic Pushdown Networks".
//
// Local variables are exact. A procedure is expanded once for each list of arguments, whoever calls
// it, because its locks are counted from the start of the call. Shared variables, messages and the
// outcome of `try` are guessed, so there the flow has more runs than the system.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/Budget.h"
#include "ir/system/Frames.h"
#include "passes/locks/Holdings.h"

namespace parley::locks {

using SpotId = Id<struct SpotTag>;
using RoutineId = Id<struct RoutineTag>;
using ExitId = Id<struct ExitTag>;

/// How far one call may change the number of times that its callers hold one side.
constexpr int32_t maxHolds = 16;
/// Stands for all the high counts that a frame comes to by taking a side in a loop.
constexpr int32_t manyHolds = 1 << 30;

struct Arc {
  /// A `Call` stands for the whole call, up to one way of returning.
  enum class Kind : uint8_t { Pass, Acquire, Release, Call, Spawn, Join };
  Kind kind = Kind::Pass;
  SpotId target;
  /// The side of a lock operation, the exit of a call, or the routine that is spawned.
  uint32_t operand = 0;
  /// Whether the other threads have a say in it that locks and joins do not account for.
  bool isGuess = false;

  friend auto operator<=>(const Arc &, const Arc &) = default;
};

/// A frame, with the locks that it has gained since it was entered.
struct Spot {
  RoutineId routine;
  Frame frame;
  HoldingsId gained;
  llvm::SmallVector<Arc, 1> arcs;
  /// Of a `Call`.
  RoutineId callee;
  /// Of a `Return` or `End`.
  ExitId exit;
  /// Of an `Acquire`.
  std::optional<Side> wanted;
  /// Of a `Read` or `Write`: several if a shared variable picks one.
  llvm::SmallVector<ResourceId, 1> resources;
  /// A run-time error can come next. Releases that hang on the callers' locks are not counted.
  bool mayFault = false;
  /// It may have to wait for a message or for an `await`.
  bool mayWait = false;
  /// It is at a `choice` that offers no branch.
  bool isStuck = false;
  /// The frame is still at a call, whose result it could not take. No thread stands here.
  bool refusedResult = false;
};

struct Exit {
  /// By `end`, which goes on to unwind the callers.
  bool endsThread = false;
  Values result;
  HoldingsId gained;
};

/// A process, or a procedure with its arguments.
struct Routine {
  SpotId entry;
  /// Whose messages it handles. None in a system without messages, and in a spawned thread.
  ProcessId self;
  std::vector<SpotId> spots;
  std::vector<SpotId> callers;
  std::vector<ExitId> exits;
  bool startsThread = false;
};

struct Flow {
  explicit Flow(const Frames &frames) : frames(frames) {}

  Frames frames;
  Store<SpotId, Spot> spots;
  Store<RoutineId, Routine> routines;
  Store<ExitId, Exit> exits;
  /// One for each of `System::processes`.
  std::vector<RoutineId> processes;
  HoldingsPool holdings;
  /// Both sides of the locks whose count is `manyHolds` somewhere. A release there is a guess.
  SideSet hoarded;
  /// Set if runs are missing, so that nothing can be proved from the flow: says where and why.
  std::optional<Note> gap;

  const Instruction &at(SpotId spot) const { return frames.at(spots[spot].frame); }
  const Holdings &gainedAt(SpotId spot) const { return holdings[spots[spot].gained]; }
  const Body &bodyOf(SpotId spot) const { return frames.system.bodies[spots[spot].frame.body]; }
  /// Whether a thread that holds the side may take it again.
  bool isCounted(Side side) const;
  std::string describe(Side side) const { return locks::describe(side, frames.vocabulary); }
};

/// Past `maxSpots` it stops, and leaves a gap.
Flow buildFlow(const Frames &frames, Budget &budget, size_t maxSpots);

} // namespace parley::locks
