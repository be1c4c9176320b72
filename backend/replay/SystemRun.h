// Replays a run of a system, and puts it into words.

#pragma once

#include "backend/checks/Query.h"
#include "backend/replay/SystemJudge.h"

namespace parley::plain {

/// Nothing here throws for a run that is wrong, so it may be tried on a guess.
class SystemRun {
public:
  /// Honours `query.within`.
  SystemRun(ObjectId system, const Query &query);

  const Interpreter interpreter;
  Configuration configuration;
  Witness witness;

  /// Gives false if the move cannot be made.
  bool take(const ThreadMove &move);
  bool take(llvm::ArrayRef<ThreadMove> moves);

  // Each gives the failure, with witness and notes, if the run has come to it. End the run with a
  // `Stand` for each thread that matters: the others take the first position that they can.

  std::optional<Outcome> runtimeError();
  std::optional<Outcome> deadlock(llvm::ArrayRef<uint32_t> hopeless = {});
  std::optional<Outcome> race();

  /// Any other failure, with the witness and no notes.
  Outcome failure(const llvm::Twine &message) const;
  /// "Server", or for a spawned thread "transfer#2".
  std::string nameOf(uint32_t thread) const;
  /// Adds notes on a thread: "NAME `doing`" at the top of `stack`, its open calls, and its locks.
  void describe(uint32_t thread, const Stack &stack, const llvm::Twine &doing,
                Outcome &outcome) const;
  /// The same for a thread at its position, saying what it waits for if it is stuck.
  void describe(uint32_t thread, Outcome &outcome);

private:
  void pickPositions();
  void noteStack(uint32_t thread, const Stack &stack, Outcome &outcome) const;
  std::string describeWait(uint32_t thread) const;
  std::string describeReceives(uint32_t thread) const;
  std::string describeLockWait(uint32_t thread, const Wait &wait) const;
  std::string namesOf(llvm::ArrayRef<uint32_t> threads) const;

  std::string quotedName;
};

} // namespace parley::plain
