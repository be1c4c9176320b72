#include "backend/systems/inquiry/Dials.h"

#include "backend/systems/tables/Compiled.h"
#include "ir/support/Text.h"

namespace parley {

bool Dial::widen() {
  if (value >= most)
    return false;
  value = std::min(most, value + std::max(1U, value / divisor));
  return true;
}

Dials::Dials(ObjectId system, const Query &query, const Limits &fixed)
    : messages{query.within ? uint32_t(*query.within) : fixed.messages}, threads{fixed.threads},
      depth{fixed.depth} {
  constexpr uint32_t mostMessages = 1 << 14;
  constexpr uint32_t mostThreads = 256;
  constexpr uint32_t mostCalls = 1024;
  constexpr uint32_t firstCalls = 4;
  constexpr uint32_t usualHolds = 16;
  // Stacks multiply with each call, in one go where a recursion takes no step.
  constexpr uint32_t callDivisor = 5;
  const Traits &traits = traitsOf(system, query);
  if (messages.value == Limits::none && traits.sendsRepeatedly)
    messages = {1, mostMessages};

  raisesThreads = threads.value == Limits::none && traits.spawnsRepeatedly;
  if (raisesThreads)
    threads = {2, mostThreads};

  uint32_t bodies = query.module()[system].as<System>().bodies.size();
  if (depth.value == Limits::none)
    depth = {traits.recurses ? firstCalls : bodies + usualHolds, bodies + mostCalls, callDivisor};
}

bool Dials::widen(const LimitsMet &met) {
  bool widened = met.channel && messages.widen();
  widened |= met.threads && threads.widen();
  widened |= met.depth && depth.widen();
  return widened;
}

/// Each thread has a successor, in which all the threads are lined up again. That only matters
/// where their number is still being raised.
uint64_t Dials::stateCost() const {
  constexpr uint64_t usualThreads = 8;
  uint64_t count = raisesThreads ? threads.value : 0;
  return 1 + count * count / (usualThreads * usualThreads);
}

bool isExact(const LimitsMet &met, const Query &query) {
  return !met.threads && !met.depth && (!met.channel || query.within);
}

std::string describeLimits(const Limits &limits, const LimitsMet &met) {
  std::vector<std::string> parts;
  if (met.channel)
    parts.push_back(countOf(limits.messages, "message") + " in each channel");
  if (met.threads)
    parts.push_back(countOf(limits.threads, "spawned thread") + " at a time");
  if (met.depth)
    parts.push_back(countOf(limits.depth, "open call") + " or holds of one lock");
  return listOf(parts);
}

std::string describeGrowth(const LimitsMet &met, const Query &query) {
  std::vector<std::string> growing;
  if (met.channel && !query.within)
    growing.push_back(query.vocabulary().describe(met.channel));
  if (met.threads)
    growing.emplace_back("the number of threads");
  if (met.depth)
    growing.emplace_back("the depth of calls or of locking");
  return listOf(growing) + (growing.size() == 1 ? " keeps growing" : " keep growing");
}

} // namespace parley
