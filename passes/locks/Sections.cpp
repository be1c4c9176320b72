#include "passes/locks/Sections.h"

namespace parley::locks {
namespace {

bool mayBlockItself(SpotId spot, const Flow &flow, const LockFacts &facts) {
  std::optional<Side> wanted = flow.spots[spot].wanted;
  return wanted && llvm::any_of(rivalsOf(*wanted), [&](Side rival) {
           return facts.mayHold(spot, rival) && !(rival == *wanted && flow.isCounted(rival));
         });
}

} // namespace

bool sectionsRunAlone(const Flow &flow, const LockFacts &facts) {
  return !facts.gap && llvm::none_of(flow.spots.ids(), [&](SpotId id) {
    const Spot &spot = flow.spots[id];
    bool finishes = spot.exit && flow.routines[spot.routine].startsThread;
    return ((spot.mayWait || finishes) && !facts.mayHold(id).empty()) ||
           mayBlockItself(id, flow, facts);
  });
}

bool sectionsSendOnce(const Flow &flow, const LockFacts &facts) {
  auto sends = [&](SpotId spot) { return flow.at(spot).kind == Instruction::Kind::Send; };
  std::vector<Digraph::Arc> inside;
  std::vector<uint32_t> afterSends;
  for (SpotId spot : flow.spots.ids()) {
    for (const Arc &arc : flow.spots[spot].arcs) {
      if (facts.mayHold(arc.target).empty())
        continue;
      inside.emplace_back(spot.index, arc.target.index);
      if (sends(spot))
        afterSends.push_back(arc.target.index);
    }
  }
  // The rest of the section is not followed into a call, or out of one.
  llvm::BitVector later = reachable(Digraph(flow.spots.size(), inside), afterSends);
  return llvm::none_of(later.set_bits(), [&](uint32_t index) {
    SpotId spot(index);
    return sends(spot) || flow.spots[spot].callee || flow.spots[spot].exit;
  });
}

} // namespace parley::locks
