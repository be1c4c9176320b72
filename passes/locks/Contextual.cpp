#include "passes/locks/Contextual.h"

namespace parley::locks {

std::vector<Breach> findBreaches(const Flow &flow, const LockFacts &facts) {
  std::vector<Breach> breaches;
  for (SpotId id : flow.spots.ids()) {
    const Spot &spot = flow.spots[id];
    if (flow.routines[spot.routine].callers.empty())
      continue;
    const Holdings &gained = flow.gainedAt(id);
    for (const Arc &arc : spot.arcs)
      if (arc.kind == Arc::Kind::Release && gained[arc.operand] <= 0 &&
          facts.mayInherit(spot.routine, arc.operand))
        breaches.push_back({id, arc.operand});
    if (spot.exit && !flow.exits[spot.exit].endsThread)
      for (auto [side, count] : gained)
        if (count > 0)
          breaches.push_back({id, side});
  }
  llvm::sort(breaches, [&](const Breach &left, const Breach &right) {
    return std::tie(flow.at(left.spot).loc, left.spot, left.side) <
           std::tie(flow.at(right.spot).loc, right.spot, right.side);
  });
  return breaches;
}

std::string describeBreach(const std::string &procedure, bool isRelease, const std::string &lock) {
  return isRelease ? procedure + " releases " + lock + ", which its caller took"
                   : procedure + " returns holding " + lock;
}

} // namespace parley::locks
