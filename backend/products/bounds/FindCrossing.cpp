// A breadth-first search that keeps only the best marks at each state.

#include "backend/products/bounds/Marker.h"
#include "backend/products/bounds/Searches.h"
#include "ir/support/Interner.h"

#include <deque>

namespace parley::products {
namespace {

class CrossingSearch {
public:
  CrossingSearch(const Marker &marker, const Nfa &automaton, Budget &budget)
      : marker(marker), automaton(automaton), budget(budget), lastAt(automaton.size(), none) {}

  std::optional<Crossing> run() {
    offer(marker.initial(), {epsilon, Nfa::initial}, none);
    for (uint32_t index = 0; index < items.size(); ++index) {
      const Item &item = items[index];
      if (item.isOutdone)
        continue;
      if (areDone(item.marks))
        return crossingUpTo(index);
      budget.addStates();
      for (const Move &move : automaton.states[item.move.target].moves)
        marker.step(item.marks, move.letter,
                    [&](Marks &marks) { offer(std::move(marks), move, index); });
    }
    return std::nullopt;
  }

private:
  static constexpr uint32_t none = UINT32_MAX;
  struct Item {
    Marks marks;
    Move move;
    uint32_t parent;
    /// Names the stages and channels of the marks.
    uint32_t shape;
    /// The items at one state that are not outdone form a list.
    uint32_t previous;
    bool isOutdone = false;
  };

  uint32_t shapeOf(const Marks &marks, uint32_t parent) {
    auto isAlike = [](const LinkMarks &left, const LinkMarks &right) {
      return left.stage == right.stage && left.channel == right.channel;
    };
    if (parent != none && llvm::equal(marks, items[parent].marks, isAlike))
      return items[parent].shape;
    llvm::SmallVector<uint32_t> words;
    for (const LinkMarks &link : marks)
      words.append({uint32_t(link.stage), link.channel.index});
    return shapes.intern(words).id;
  }

  void offer(Marks marks, Move move, uint32_t parent) {
    uint32_t shape = shapeOf(marks, parent);
    for (uint32_t *slot = &lastAt[move.target]; *slot != none;) {
      Item &rival = items[*slot];
      if (rival.shape == shape && areAsGood(rival.marks, marks))
        return;
      rival.isOutdone = rival.shape == shape && areAsGood(marks, rival.marks);
      if (rival.isOutdone)
        *slot = rival.previous;
      else
        slot = &rival.previous;
    }
    uint32_t previous = std::exchange(lastAt[move.target], items.size());
    items.push_back({std::move(marks), move, parent, shape, previous});
  }

  Crossing crossingUpTo(uint32_t last) const {
    std::vector<const Item *> chain;
    for (uint32_t index = last; items[index].parent != none; index = items[index].parent)
      chain.push_back(&items[index]);
    std::ranges::reverse(chain);
    Path path;
    for (const Item *item : chain)
      path.push_back(item->move);
    return marker.crossingOf(path, [&](size_t index) { return chain[index]->marks; });
  }

  const Marker &marker;
  const Nfa &automaton;
  Budget &budget;
  std::deque<Item> items;
  std::vector<uint32_t> lastAt;
  Interner shapes;
};

} // namespace

std::optional<Crossing> findCrossing(llvm::ArrayRef<Link> links, uint32_t load,
                                     const Lockstep &lockstep, Budget &budget) {
  Marker marker(links, load, lockstep);
  return CrossingSearch(marker, lockstep.automaton, budget).run();
}

} // namespace parley::products
