#include "backend/graphs/bounds/Spread.h"

#include <algorithm>

namespace parley {
namespace {

bool outdoes(const Spread::Progress &one, const Spread::Progress &another) {
  return one.count >= another.count && another.knowledge.includes(one.knowledge);
}

} // namespace

Spread::Spread(const TraceMap &map, llvm::ArrayRef<Place> goals, Budget &budget)
    : map(map), budget(budget) {
  for (Place goal : goals)
    lastComponent = std::min(lastComponent, map.components.of[goal.state]);
}

void Spread::offer(Item item) {
  State state = map.moveAt(item.place).target;
  if (map.components.of[state] < lastComponent)
    return;
  llvm::SmallVector<uint32_t, 2> &rivals = best[{state, item.progress.kind}];
  if (llvm::any_of(rivals, [&](uint32_t id) { return outdoes(items[id].progress, item.progress); }))
    return;
  llvm::erase_if(rivals, [&](uint32_t id) {
    return items[id].isOutdone = outdoes(item.progress, items[id].progress);
  });
  budget.addStates();
  rivals.push_back(items.size());
  open.emplace(map.components.postorder[state], items.size());
  items.push_back(std::move(item));
}

std::vector<Place> Spread::search(llvm::function_ref<Effect(Progress &, Place)> step) {
  while (!open.empty()) {
    uint32_t id = open.top().second;
    open.pop();
    if (items[id].isOutdone)
      continue;
    for (Place place : map.placesAt(map.moveAt(items[id].place).target)) {
      budget.check();
      Progress progress = items[id].progress;
      Effect effect = map.eventAt(place) ? step(progress, place) : Effect::Continues;
      if (effect == Effect::Succeeds)
        return movesUpTo(id, place);
      if (effect == Effect::Continues)
        offer({std::move(progress), place, id});
    }
  }
  return {};
}

std::vector<Place> Spread::movesUpTo(uint32_t item, Place last) const {
  std::vector<Place> moves = {last};
  for (; item != noParent; item = items[item].parent)
    moves.push_back(items[item].place);
  std::ranges::reverse(moves);
  return moves;
}

} // namespace parley
