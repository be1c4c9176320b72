// Cycles of links are grown from a room link, one link at a time. A stretch that no word has with
// a load above the best so far is dropped, and with it every cycle that it would be part of.

#include "backend/products/bounds/Need.h"

#include "backend/products/bounds/Searches.h"
#include "backend/replay/Scenario.h"

namespace parley::products {
namespace {

class CycleSearch {
public:
  CycleSearch(const Lockstep &lockstep, const Weave &weave, const Query &query)
      : lockstep(lockstep), weave(weave), query(query),
        apart(readTogether(weave.monitoredBy({}, query.vocabulary()),
                           Lockstep::Joint::SharedActions, query)),
        links(linksOf(lockstep, query.vocabulary())) {}

  Need run() && {
    dropWeakLinks();
    for (const Link &link : links)
      if (link.isRoom())
        push({{link}, link});
    while (!open.empty() && !need.pump)
      grow(std::move(open.extract(open.begin()).mapped()));
    return std::move(need);
  }

private:
  using Links = llvm::SmallVector<Link, 4>;
  struct Stretch {
    Links links;
    /// The least room link of the cycle, so that each cycle is grown once.
    Link seed;
    /// The bound that the stretch was last seen to beat.
    uint32_t beats = 0;
  };
  enum class End : bool { Front, Back };

  std::optional<Crossing> find(llvm::ArrayRef<Link> stretch, uint32_t excess = 1) const {
    return findCrossing(stretch, need.bound + excess, lockstep, query.budget);
  }

  /// Most room links have no load to speak of even in their own view, which is quick to see.
  void dropWeakLinks() {
    std::erase_if(links, [&](const Link &link) {
      return link.isRoom() &&
             !(findCrossing(link, need.bound + 1, apart, query.budget) && find(link));
    });
  }

  bool canUse(const Link &link, const Stretch &stretch) const {
    return !link.isRoom() || stretch.seed < link;
  }
  static bool leaves(const Stretch &stretch, ProcessId process) {
    return llvm::any_of(stretch.links, [&](const Link &link) { return link.from == process; });
  }

  /// The fewest links that could close the stretch without visiting a process twice.
  std::optional<size_t> countMissing(const Stretch &stretch) const {
    std::vector<Digraph::Arc> arcs;
    for (const Link &link : links)
      if (canUse(link, stretch) && !leaves(stretch, link.from))
        arcs.emplace_back(link.from.index, link.to.index);
    auto path = shortestPath(
        Digraph(query.vocabulary().processes.size(), arcs), stretch.links.back().to.index,
        [&](uint32_t process) { return process == stretch.links.front().from.index; });
    return path ? std::optional(path->size() - 1) : std::nullopt;
  }

  void push(Stretch stretch) {
    stretch.beats = need.bound;
    if (std::optional<size_t> missing = countMissing(stretch))
      open.emplace(std::pair(stretch.links.size() + *missing, *missing), std::move(stretch));
  }

  bool stillBeats(Stretch &stretch) const {
    auto isKept = [&](const Link &link) { return links.contains(link); };
    return std::exchange(stretch.beats, need.bound) == need.bound ||
           (llvm::all_of(stretch.links, isKept) && find(stretch.links));
  }

  /// Stops once it has `enough`.
  std::vector<Stretch> extensionsAt(End end, const Stretch &stretch, size_t enough) const {
    std::vector<Stretch> found;
    ProcessId first = stretch.links.front().from;
    ProcessId last = stretch.links.back().to;
    for (const Link &link : links) {
      ProcessId added = end == End::Back ? link.to : link.from;
      bool joins = end == End::Back ? link.from == last : link.to == first;
      if (found.size() == enough || !joins || !canUse(link, stretch) || added == last ||
          leaves(stretch, added))
        continue;
      Stretch longer = stretch;
      longer.links.insert(end == End::Back ? longer.links.end() : longer.links.begin(), link);
      if (countMissing(longer) && find(longer.links))
        found.push_back(std::move(longer));
    }
    return found;
  }

  void grow(Stretch stretch) {
    if (!stillBeats(stretch))
      return;
    Links closing(llvm::make_filter_range(links, [&](const Link &link) {
      return canUse(link, stretch) && link.from == stretch.links.back().to &&
             link.to == stretch.links.front().from;
    }));
    for (const Link &link : closing) {
      Links cycle = stretch.links;
      cycle.push_back(link);
      exhaust(cycle);
      if (need.pump || !stillBeats(stretch))
        return;
    }
    // Any longer cycle goes on at both ends, so the end with fewer ways is enough.
    std::vector<Stretch> atBack = extensionsAt(End::Back, stretch, SIZE_MAX);
    std::vector<Stretch> atFront = extensionsAt(End::Front, stretch, atBack.size());
    for (Stretch &longer : atFront.size() < atBack.size() ? atFront : atBack)
      push(std::move(longer));
  }

  void raiseTo(const Crossing &crossing) {
    need.fullest = weaveScenario(crossing, 0, weave, query);
    size_t peak = replay(*need.fullest, query.vocabulary()).peak;
    confirmReplay(peak > need.bound);
    need.bound = peak;
  }

  /// Raises the bound to the most that the cycle can need.
  void exhaust(llvm::ArrayRef<Link> cycle) {
    std::optional<Crossing> crossing = find(cycle);
    if (!crossing)
      return;
    raiseTo(*crossing);
    auto canGrow = [&](const Link &link) {
      return !link.isRoom() || findPump(link, apart, query.budget);
    };
    if (llvm::all_of(cycle, canGrow))
      need.pump = findPump(cycle, lockstep, query.budget);
    if (need.pump)
      return;
    for (uint32_t excess = 1; excess > 0; excess = crossing ? excess * 2 : excess / 2) {
      crossing = find(cycle, excess);
      if (crossing)
        raiseTo(*crossing);
    }
    dropWeakLinks();
  }

  const Lockstep &lockstep;
  const Weave &weave;
  const Query &query;
  /// The views one after another, sharing nothing.
  Lockstep apart;
  std::set<Link> links;
  /// Those that could become the shortest cycles first, and of them the nearest to closing.
  std::multimap<std::pair<size_t, size_t>, Stretch> open;
  Need need;
};

} // namespace

Need findNeed(const Lockstep &lockstep, const Weave &weave, const Query &query) {
  return CycleSearch(lockstep, weave, query).run();
}

} // namespace parley::products
