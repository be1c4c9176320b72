// The three ways to use `parley simulate`, and what they share.

#pragma once

#include "backend/simulate/Simulation.h"
#include "frontend/driver/run/Session.h"

#include "llvm/Support/JSON.h"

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
  /// Prints the object for `--format=json`. `more` adds attributes.
  void printJson(llvm::function_ref<void(llvm::json::OStream &)> more);
  void writeSteps(llvm::StringRef key, llvm::ArrayRef<Letter> letters,
                  llvm::json::OStream &json) const;

private:
  /// The standard fixes its numbers, so a seed gives the same run on every machine.
  std::mt19937_64 random;
};

void replayLog(Simulator &simulator);
void walkRandomly(Simulator &simulator);
void converse(Simulator &simulator);

} // namespace parley
