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

/// A step costs far less than an item, so a chain of moves has items only here and there. Every
/// cycle has a fork or an accepting state.
bool Spread::isPassedThrough(State state) const {
  constexpr uint32_t stride = 16;
  const Nfa::StateData &data = map.trace.states[state];
  return data.moves.size() == 1 && !data.accepting && map.components.postorder[state] % stride != 0;
}

std::vector<Place> Spread::search(llvm::function_ref<Effect(Progress &, Place)> step) {
  auto follow = [&](Item &item) {
    for (;; item.place = {map.moveAt(item.place).target}) {
      Effect effect = map.eventAt(item.place) ? step(item.progress, item.place) : Effect::Continues;
      if (effect != Effect::Continues || !isPassedThrough(map.moveAt(item.place).target))
        return effect;
    }
  };
  while (!open.empty()) {
    uint32_t id = open.top().second;
    open.pop();
    if (items[id].isOutdone)
      continue;
    for (Place place : map.placesAt(map.moveAt(items[id].place).target)) {
      budget.check();
      Item next = {items[id].progress, place, place, id};
      Effect effect = follow(next);
      if (effect == Effect::Succeeds)
        return movesUpTo(next);
      if (effect == Effect::Continues)
        offer(std::move(next));
    }
  }
  return {};
}

std::vector<Place> Spread::movesUpTo(const Item &last) const {
  std::vector<const Item *> lineage = {&last};
  while (lineage.back()->parent != noParent)
    lineage.push_back(&items[lineage.back()->parent]);
  std::vector<Place> moves;
  for (const Item *item : llvm::reverse(lineage)) {
    moves.push_back(item->first);
    while (moves.back().state != item->place.state)
      moves.push_back({map.moveAt(moves.back()).target});
  }
  return moves;
}

} // namespace parley
