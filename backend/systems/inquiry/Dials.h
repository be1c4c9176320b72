// The limits of the searches behind one check, which widen from one search to the next.

#pragma once

#include "backend/checks/Query.h"
#include "backend/systems/search/Limits.h"

namespace parley {

/// One limit. It is fixed if it starts at its most.
struct Dial {
  uint32_t value = Limits::none;
  uint32_t most = value;
  /// Each turn adds this part of the value.
  uint32_t divisor = 2;

  /// Gives false if it is at its most.
  bool widen();
};

class Dials {
public:
  /// `within` fixes the limit on messages.
  Dials(ObjectId system, const Query &query, const Limits &fixed);

  Limits limits() const { return {messages.value, threads.value, depth.value}; }
  /// Widens the limits that were met. Gives false if none of them can be.
  bool widen(const LimitsMet &met);
  /// What a state costs under these limits, counted in usual states.
  uint64_t stateCost() const;

private:
  Dial messages;
  Dial threads;
  Dial depth;
  bool raisesThreads = false;
};

/// Whether a search that has met these limits has missed nothing that the query asks about.
bool isExact(const LimitsMet &met, const Query &query);

/// "2 messages in each channel and 3 spawned threads at a time", of the limits that were met.
std::string describeLimits(const Limits &limits, const LimitsMet &met);
/// "the number of threads keeps growing". The limits must not be exact.
std::string describeGrowth(const LimitsMet &met, const Query &query);

} // namespace parley
