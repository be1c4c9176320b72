// A run of a graph, system or network that grows step by step (Hélouët, "A simulation model for
// Message Sequence Charts", section 4). It stands for every run that has the steps taken so far.

#pragma once

#include "backend/checks/Query.h"
#include "backend/simulate/Steps.h"

#include <random>

namespace parley::simulate {

/// What a choice of a graph holds back: sections 4.3 to 4.5 of the paper.
enum class Mode : uint8_t { Async, Conflict, Consensus };

struct Settings {
  Mode mode = Mode::Async;
  /// Whether a run of a system may leave out all its steps but the events, as a log does.
  bool mayHideSteps = false;
};

/// Any function may throw `Undecided`.
class Simulation {
public:
  virtual ~Simulation() = default;

  /// Takes the steps up to the first that cannot happen, and gives their number.
  virtual size_t take(llvm::ArrayRef<Letter> steps) = 0;
  /// The steps that can come next, without repeats, in an order that depends only on the run.
  virtual std::vector<Letter> enabled() = 0;
  /// One of those steps, each as likely as any other; nothing if there is none.
  virtual std::optional<Letter> pickEnabled(std::mt19937_64 &random);
  /// Whether the run may end here.
  virtual bool isComplete() = 0;
  /// A run-time error that can come next, or why the run can neither go on nor end.
  virtual std::optional<Diagnostic> findTrouble() { return std::nullopt; }

  /// Besides its own steps, `take` costs as much as about this many, so give it at least as many.
  virtual size_t overhead() const { return 0; }
  /// Whether it can have steps that are not events.
  virtual bool hasOtherSteps() const { return false; }
  /// Unless this is empty, it says why a step that was refused may be possible after all.
  virtual llvm::StringRef doubt() const { return {}; }
  /// Whether more steps can come next than `enabled` has just listed.
  virtual bool listsOnlySome() const { return !doubt().empty(); }
};

/// The object is a safe graph, a system or a network, and has its body.
std::unique_ptr<Simulation> startSimulation(ObjectId object, Settings settings, Steps &steps,
                                            const Query &query);

} // namespace parley::simulate
