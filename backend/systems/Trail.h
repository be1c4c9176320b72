// Turns the way to a state of a search into a run of the plain interpreter.

#pragma once

#include "backend/replay/SystemRun.h"
#include "backend/systems/search/Search.h"
#include "backend/systems/tables/Compiled.h"

namespace parley {

class Trail {
public:
  Trail(Compiled &compiled, Search &search, StateId state);

  /// The interpreter's number for a thread of the last state.
  uint32_t numberOf(uint32_t thread) const { return numbers[thread]; }

  /// Replays the whole run.
  plain::SystemRun replay(const Query &query) const { return replay(firings, {}, query); }
  /// Replays a run that leaves these threads of the last state as they say, and leaves out what it
  /// can of the others' steps.
  plain::SystemRun replayFor(llvm::ArrayRef<Finish> finishes, const Query &query) const;

  /// Makes a move that is written in the stacks of the tabulator.
  void take(plain::ThreadMove move, plain::SystemRun &run) const;
  /// Has the thread stand where it offers such a step.
  void comeTo(const Stack &step, uint32_t thread, plain::SystemRun &run) const;

private:
  Stack asWritten(const Stack &stack, uint32_t index, const plain::SystemRun &run) const;
  std::vector<Firing> causesOf(llvm::ArrayRef<Finish> finishes) const;
  plain::SystemRun replay(std::vector<Firing> run, llvm::ArrayRef<Finish> finishes,
                          const Query &query) const;

  Compiled &compiled;
  Limits limits;
  /// Their threads have the interpreter's numbers.
  std::vector<Firing> firings;
  std::vector<uint32_t> numbers;
};

/// For a search that has found a state with a failed thread.
Outcome reportRuntimeError(Compiled &compiled, Search &search, const Query &query);

} // namespace parley
