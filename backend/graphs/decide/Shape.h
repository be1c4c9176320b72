// The part of a check on the shape of a graph that other deciders build on.

#pragma once

#include "backend/checks/Query.h"

namespace parley {

/// `local_choice`, with each choice where it stands in the graph.
Outcome decideWrittenChoices(const Query &query);

} // namespace parley
