#include "passes/locks/Contextual.h"

#include "ir/support/Text.h"

namespace parley::locks {
namespace {

bool isRelease(const Breach &breach, const Flow &flow) { return !flow.spots[breach.spot].exit; }

/// Whether a call that is at the spot, with the side held, must break the rule there.
bool mustBreach(SpotId id, Side side, const Flow &flow) {
  const Spot &spot = flow.spots[id];
  int32_t gained = flow.gainedAt(id)[side];
  if (spot.exit)
    return gained > 0 && !flow.routines[spot.routine].startsThread;
  auto releasesIt = [&](const Arc &arc) { return arc.operand == side; };
  return gained <= 0 && !spot.mayFault && llvm::all_of(spot.arcs, releasesIt);
}

/// The last statement on some way to the spot that raised the count of the side.
SpotId findAcquisition(const Breach &breach, const Flow &flow) {
  const std::vector<SpotId> &spots = flow.routines[flow.spots[breach.spot].routine].spots;
  std::vector<Digraph::Arc> backwards;
  for (SpotId spot : spots)
    for (const Arc &arc : flow.spots[spot].arcs)
      backwards.emplace_back(arc.target.index, spot.index);
  int32_t kept = flow.gainedAt(breach.spot)[breach.side];
  auto holdsLess = [&](uint32_t spot) { return flow.gainedAt(SpotId(spot))[breach.side] < kept; };
  Digraph graph(flow.spots.size(), backwards);
  return SpotId(shortestPath(graph, breach.spot.index, holdsLess)->back());
}

} // namespace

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

bool isShownByHolding(const Breach &breach, const Flow &flow, const LockFacts &facts) {
  Side otherSide = sideOf(lockOf(breach.side), !isShared(breach.side));
  auto isInnocent = [&](SpotId spot) {
    return &flow.at(spot) == &flow.at(breach.spot) &&
           (facts.mayHold(spot, otherSide) ||
            (facts.mayHold(spot, breach.side) && !mustBreach(spot, breach.side, flow)));
  };
  return !flow.gap && llvm::none_of(flow.spots.ids(), isInnocent);
}

std::string describe(const Breach &breach, const Flow &flow) {
  std::string procedure = quote(flow.bodyOf(breach.spot).name);
  if (isRelease(breach, flow))
    return procedure + " releases " + flow.describe(breach.side) + ", which its caller took";
  return procedure + " returns holding " + flow.describe(breach.side);
}

std::vector<Note> explain(const Breach &breach, const Flow &flow, const LockFacts &facts) {
  const std::vector<SpotId> &callers = flow.routines[flow.spots[breach.spot].routine].callers;
  std::string procedure = quote(flow.bodyOf(breach.spot).name);
  std::string lock = flow.describe(breach.side);
  Loc place = flow.at(breach.spot).loc;
  if (isRelease(breach, flow)) {
    SpotId caller =
        *llvm::find_if(callers, [&](SpotId spot) { return facts.mayHold(spot, breach.side); });
    return {{flow.at(caller).loc, procedure + " is called here with " + lock + " held"},
            {place, "it releases " + lock + " here"}};
  }
  return {{flow.at(callers.front()).loc, procedure + " is called here"},
          {flow.at(findAcquisition(breach, flow)).loc, "it takes " + lock + " here"},
          {place, "and returns here without releasing it"}};
}

} // namespace parley::locks
