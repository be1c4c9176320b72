// A race is a receive that can move before its neighbour on its process, and so give a scenario
// that the graph lacks.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

struct Race {
  /// The scenario with the receive moved.
  Witness witness;
  Step early;
  Step overtaken;
};

/// `steps` lists the scenario with each process in order, and has the receive at `position` and its
/// neighbour next.
Race raceAt(size_t position, Witness steps, const Vocabulary &vocabulary);

/// Throws `Undecided`.
std::optional<Race> findRace(ObjectId graph, const Query &query);

} // namespace parley
