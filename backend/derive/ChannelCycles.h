// The ways in which full channels can hold one another up. A scenario has no schedule within a
// bound if there is a cycle that follows messages forwards and full channels backwards, and the
// shortest visits no process twice (Genest, Kuske and Muscholl, lemma 2.2).

#pragma once

#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"

#include <optional>
#include <set>

namespace parley {

/// The full channels of a cycle in its order, the least first.
using ChannelCycle = std::vector<ChannelId>;

/// Those of `chosen` whose two processes are also joined by others of `all`, in either direction.
std::vector<ChannelId> channelsOnCycles(llvm::ArrayRef<ChannelId> chosen,
                                        llvm::ArrayRef<ChannelId> all, const Vocabulary &vocabulary,
                                        Budget &budget);

/// The cycles with two or more full channels. There can be exponentially many, so this gives
/// nothing if they are many or hard to find, or one has more than `longest` processes.
std::optional<std::set<ChannelCycle>> findChannelCycles(llvm::ArrayRef<ChannelId> fillable,
                                                        llvm::ArrayRef<ChannelId> all,
                                                        size_t longest,
                                                        const Vocabulary &vocabulary);

} // namespace parley
