// The three ways to use `parley simulate`, and what they share.

#pragma once

#include "backend/simulate/Simulation.h"
#include "frontend/driver/run/Session.h"

#include <random>

namespace parley {

class Simulator {
public:
  Simulator(ObjectId object, const Query &query, Session &session);

  const ObjectId object;
  const Query &query;
  Session &session;
  const Options &options;
  simulate::Steps steps;
  std::unique_ptr<simulate::Simulation> simulation;

  /// Goes back to before the first step.
  void restart();
  /// Takes one of the steps that can come next, each as likely as any other. Gives nothing if there
  /// is none.
  std::optional<Letter> takeRandomStep();
  /// Why the simulation has refused the step, or is in doubt about it.
  Diagnostic explainRefusal(Letter letter, Loc loc);
  /// Warns if the run has come to a deadlock or a run-time error.
  void warnOfTrouble();

  // These add to the object that `--format=json` prints.
  void reportState();
  void reportSteps(llvm::StringRef key, llvm::ArrayRef<Letter> letters);

private:
  /// The standard fixes its numbers, so a seed gives the same run on every machine.
  std::mt19937_64 random;
  /// Of the run-time error that the last look for trouble found.
  Loc lastFailure;
};

void replayLog(Simulator &simulator);
void walkRandomly(Simulator &simulator);
void converse(Simulator &simulator);

} // namespace parley
