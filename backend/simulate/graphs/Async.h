// Simulates a graph asynchronously (Hélouët, "A simulation model for Message Sequence Charts",
// section 4.3): an event can happen if the run is then still the beginning of a schedule of some
// scenario. Residuals stand in for the paper's unfolding, which cannot start on its figure 7.

#pragma once

#include "backend/simulate/Simulation.h"

namespace parley::simulate {

class TraceSimulation : public Simulation {
public:
  /// Whether all the events can happen, one after another. It takes none of them.
  virtual bool allows(llvm::ArrayRef<Letter> events) = 0;
};

/// `trace` is a trimmed automaton of schedules.
std::unique_ptr<TraceSimulation> simulateTrace(const Nfa &trace, const Vocabulary &vocabulary,
                                               Budget &budget);
std::unique_ptr<Simulation> simulateAsync(ObjectId graph, const Query &query);

} // namespace parley::simulate
