// What `progress` and `delivers` ask: a subject that is owed a move can always still get it. What
// can no longer happen stays impossible, so it is enough to look at the components of the state
// graph that nothing leads out of. A reduced graph has them too.

#pragma once

#include "backend/systems/search/Search.h"

#include "llvm/ADT/BitVector.h"

namespace parley {

/// A thread is owed a step while it is away from an end point, and a channel is owed a receive
/// while it has a message.
enum class Subjects : uint8_t { Threads, Channels };

llvm::BitVector owedIn(const Configuration &now, Subjects subjects);
/// The subject that gets its move, if any does.
std::optional<uint32_t> servedBy(const Firing &firing, Subjects subjects);

/// Whether every subject can always still be served, in a symmetric search that has run out of
/// states and kept its graph. There a subject changes its number as the members are sorted.
bool servesAll(Subjects subjects, Search &search);

} // namespace parley
