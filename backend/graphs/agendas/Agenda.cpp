#include "backend/graphs/agendas/Agenda.h"

#include "llvm/ADT/SetVector.h"

namespace parley::agenda {

llvm::SmallVector<NodeId, 2> Agendas::successorsOf(NodeId node) const {
  llvm::SmallVector<NodeId, 2> successors = graph.nodes[node].successors;
  llvm::erase_if(successors, [&](NodeId next) { return !liveness.canFinish(next); });
  return successors;
}

Agenda Agendas::contentsOf(NodeId id) const {
  const Node &node = graph.nodes[id];
  Agenda items;
  for (const Occurrence &occurrence : node.occurrences)
    items.push_back({Item::Kind::Event, occurrence.event.index});
  for (BranchId branch : node.branches) {
    items.push_back({items.empty() ? Item::Kind::Open : Item::Kind::Border});
    items.push_back({Item::Kind::Sequel, graph.branches[branch].start.index});
  }
  if (!node.branches.empty())
    items.push_back({Item::Kind::Close});
  items.push_back({Item::Kind::Sequel, id.index});
  return items;
}

Agenda Agendas::unfold(Agenda agenda) const {
  std::ranges::reverse(agenda);
  Agenda result;
  std::vector<size_t> openings;
  // Where the `par` that was closed just now began.
  size_t closed = SIZE_MAX;
  auto anySince = [&](size_t begin, Item::Kind kind) {
    return llvm::any_of(llvm::drop_begin(result, begin), [&](Item at) { return at.kind == kind; });
  };
  while (!agenda.empty()) {
    Item item = agenda.back();
    agenda.pop_back();
    size_t parBefore = std::exchange(closed, SIZE_MAX);
    if (item.kind == Item::Kind::Open) {
      openings.push_back(result.size());
    } else if (item.kind == Item::Kind::Close) {
      size_t begin = openings.back();
      openings.pop_back();
      if (!anySince(begin, Item::Kind::Event) && !anySince(begin, Item::Kind::Sequel)) {
        result.resize(begin);
        continue;
      }
      closed = begin;
    } else if (item.kind == Item::Kind::Sequel &&
               (parBefore == SIZE_MAX || !anySince(parBefore, Item::Kind::Sequel))) {
      llvm::SmallVector<NodeId, 2> successors = successorsOf(NodeId(item.index));
      if (successors.size() == 1)
        llvm::append_range(agenda, llvm::reverse(contentsOf(successors.front())));
      if (successors.size() <= 1)
        continue;
    }
    result.push_back(item);
  }
  return result;
}

/// Gives whether every branch can be skipped. Recurs as deep as `par` is nested.
bool Agendas::addWaysInto(NodeId par, std::vector<Way> &ways) {
  bool canSkip = true;
  for (auto [index, branch] : llvm::enumerate(graph.nodes[par].branches)) {
    const Ways &inner = waysAfter(graph.branches[branch].start);
    canSkip &= inner.canSkip;
    size_t place = 2 * index + 1;
    for (const Way &way : inner.ways) {
      Agenda items = contentsOf(par);
      items.insert(items.erase(items.begin() + place), way.items.begin(), way.items.end());
      ways.push_back({std::move(items), place + way.begin, place + way.end});
    }
  }
  return canSkip;
}

const Agendas::Ways &Agendas::waysAfter(NodeId origin) {
  if (auto entry = known.find(origin); entry != known.end())
    return entry->second;
  Ways found = {.canSkip = graph.branches[graph.nodes[origin].branch].end == origin};
  llvm::SmallSetVector<NodeId, 8> reached(llvm::from_range, successorsOf(origin));
  for (size_t next = 0; next < reached.size(); ++next) {
    NodeId id = reached[next];
    const Node &node = graph.nodes[id];
    found.canSkip |= graph.branches[node.branch].end == id;
    if (!node.occurrences.empty())
      found.ways.push_back({contentsOf(id), 0, node.occurrences.size()});
    else if (addWaysInto(id, found.ways))
      reached.insert_range(successorsOf(id));
  }
  return known[origin] = std::move(found);
}

} // namespace parley::agenda
