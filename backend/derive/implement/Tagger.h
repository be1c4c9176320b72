// Tags a graph's trace by running it together with a finite memory.

#pragma once

#include "backend/derive/implement/Tagged.h"
#include "ir/support/Budget.h"
#include "passes/graph/Trace.h"

namespace parley::implement {

/// Some numbered memory that changes along a path, perhaps by guessing.
class Memory {
public:
  using Values = llvm::SmallVector<uint32_t, 2>;

  virtual ~Memory() = default;

  virtual Values initial() = 0;
  /// What it may hold during the move `way` out of `state`. Nothing, if a guess rules the move out.
  virtual Values during(uint32_t value, State state, uint32_t way) = 0;
  virtual uint32_t outcome(uint32_t value) = 0;
};

/// Each send's tag stands for the place where it is written and for what the memory holds then.
/// Gives nothing past `stateLimit` states.
std::optional<TaggedTrace> tagTrace(const PlacedTrace &trace, Memory &memory,
                                    const Vocabulary &vocabulary, Budget &budget,
                                    size_t stateLimit = SIZE_MAX);

/// With the tag 0 on every send. `trace` is over event indexes.
TaggedTrace leaveUntagged(const Nfa &trace);

} // namespace parley::implement
