#include "passes/graph/choices/Onward.h"

#include "ir/support/Interner.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

#include <map>
#include <set>

namespace parley {
namespace {

/// How many of each message each channel holds, interned.
class Transits {
public:
  using Message = std::pair<ChannelId, LabelId>;
  using Counts = std::map<Message, int32_t>;
  /// A count that depends on the path or the interleaving. It is never used up.
  static constexpr int32_t anyNumber = INT32_MAX;

  uint32_t intern(const Counts &counts) {
    llvm::SmallVector<uint32_t> words;
    for (auto [message, count] : counts)
      if (count != 0)
        words.append({message.first.index, message.second.index, uint32_t(count)});
    return interner.intern(words).id;
  }

  Counts operator[](uint32_t id) const {
    Counts counts;
    for (Interner::Words words = interner[id]; !words.empty(); words = words.drop_front(3))
      counts[{ChannelId(words[0]), LabelId(words[1])}] = words[2];
    return counts;
  }

private:
  Interner interner;
};

class OnwardFinder {
public:
  OnwardFinder(const Liveness &liveness, const Pars &pars, const Vocabulary &vocabulary,
               Budget &budget)
      : liveness(liveness), graph(liveness.graph), pars(pars), vocabulary(vocabulary),
        budget(budget) {
    paths.openings.resize(vocabulary.processes.size());
    for (NodeId id : graph.nodes.ids())
      if (graph.nodes[id].chooses() && liveness.isReached(id))
        paths.choices.push_back(id);
  }

  OnwardPaths run() && {
    if (paths.choices.empty())
      return std::move(paths);
    Store<NodeId, uint32_t> transitAfter = findTransits();
    findContestedMessages();
    findVaryingMessages(transitAfter);
    for (auto [vertex, choice] : llvm::enumerate(paths.choices)) {
      budget.check();
      uint32_t transit = transits.intern(transitAt(choice, transitAfter));
      leave(vertex, {choice, graph.nodes[choice].branch, false, transit});
    }
    for (uint32_t index = 0; index < places.size(); ++index) {
      budget.addStates();
      Place place = places[index];
      uint32_t vertex = paths.choices.size() + index;
      place.transit = read(vertex, place);
      leave(vertex, place);
    }
    paths.edges = Digraph(paths.choices.size() + places.size(), arcs);
    return std::move(paths);
  }

private:
  struct Place {
    NodeId node;
    /// The innermost branch that the path is in without having come through its `par`.
    BranchId home;
    /// The path only asks how this branch begins, and stops at its end.
    bool isProbe;
    /// What is left of the messages that were in transit at the choice.
    uint32_t transit;
  };

  /// With the branches of each `par` one after another.
  Store<NodeId, uint32_t> findTransits() {
    Store<NodeId, uint32_t> after(graph.nodes.size(), transits.intern({}));
    for (uint32_t index : liveness.reachedInOrder()) {
      NodeId node(index);
      after[node] = after[liveness.parentOf(node)];
      if (graph.nodes[node].occurrences.empty())
        continue;
      budget.check();
      Transits::Counts counts = transits[after[node]];
      for (const Occurrence &occurrence : graph.nodes[node].occurrences)
        if (const Event &event = vocabulary.events[occurrence.event]; !event.isAction())
          counts[{event.channel, event.label}] += event.isSend() ? 1 : -1;
      after[node] = transits.intern(counts);
    }
    return after;
  }

  void findContestedMessages() {
    for (NodeId id : graph.nodes.ids()) {
      NodeId par = pars.outermostAround(id);
      if (!par || !pars.isDelicate(par))
        continue;
      for (const Occurrence &occurrence : graph.nodes[id].occurrences)
        if (const Event &event = vocabulary.events[occurrence.event];
            event.isReceive() && pars.isContested(par, event.channel))
          contestedMessages[par].emplace(event.channel, event.label);
    }
  }

  /// Compares each way into a dead end with the shortest one.
  void findVaryingMessages(const Store<NodeId, uint32_t> &after) {
    for (uint32_t index : liveness.reachedInOrder()) {
      for (uint32_t next : liveness.edges.successors(index)) {
        uint32_t usual = after[liveness.parentOf(NodeId(next))];
        if (liveness.canFinish(NodeId(next)) || after[NodeId(index)] == usual)
          continue;
        Transits::Counts excess = transits[after[NodeId(index)]];
        for (auto [message, count] : transits[usual])
          excess[message] -= count;
        for (auto [message, count] : excess)
          if (count > 0)
            varyingMessages.insert(message);
      }
    }
    for (Transits::Message message : varyingMessages)
      paths.unsureReceivers.insert(vocabulary.channels[message.first].receiver);
  }

  /// The branches that are written after that of the choice are past too.
  Transits::Counts transitAt(NodeId choice, const Store<NodeId, uint32_t> &after) {
    Transits::Counts counts = transits[after[choice]];
    for (const Branch *own = &graph.branches[graph.nodes[choice].branch]; own->par;
         own = &graph.branches[graph.nodes[own->par].branch]) {
      NodeId last = graph.branches[graph.nodes[own->par].branches.back()].end;
      if (!liveness.isReached(last) || !liveness.isReached(own->end))
        continue;
      for (auto [message, count] : transits[after[last]])
        counts[message] += count;
      for (auto [message, count] : transits[after[own->end]])
        counts[message] -= count;
    }
    for (Transits::Message message : contestedMessages[pars.outermostAround(choice)])
      counts[message] = Transits::anyNumber;
    if (!liveness.canFinish(choice))
      for (Transits::Message message : varyingMessages)
        counts[message] = Transits::anyNumber;
    return counts;
  }

  /// Records the openings of the node, and gives what is still in transit after it.
  uint32_t read(uint32_t vertex, Place place) {
    const Node &node = graph.nodes[place.node];
    if (node.occurrences.empty())
      return place.transit;
    Transits::Counts counts = transits[place.transit];
    llvm::SmallDenseSet<PairId> arrows;
    for (const Occurrence &occurrence : node.occurrences) {
      const Event &event = vocabulary.events[occurrence.event];
      // Within `par` an arrow can overtake what is in transit, and takes only its own message.
      bool endsArrow = occurrence.pair && !arrows.insert(occurrence.pair).second;
      auto inTransit = event.isReceive() && !endsArrow ? counts.find({event.channel, event.label})
                                                       : counts.end();
      std::vector<Opening> &openings = paths.openings[event.process];
      bool hasOpened = !openings.empty() && openings.back().vertex == vertex;
      if (inTransit != counts.end() && inTransit->second > 0) {
        inTransit->second -= inTransit->second != Transits::anyNumber;
        if (!hasOpened && (pars.hasDelicate() || !varyingMessages.empty()))
          paths.receipts.insert({vertex, event.process});
      } else if (!hasOpened) {
        openings.push_back({vertex, &occurrence, !event.isReceive()});
      }
    }
    return transits.intern(counts);
  }

  /// For a `par` that is reached.
  bool canBePassed(NodeId par) const {
    return llvm::all_of(graph.nodes[par].branches, [&](BranchId branch) {
      return liveness.isReached(graph.branches[branch].end);
    });
  }

  void leave(uint32_t vertex, Place place) {
    const Node &node = graph.nodes[place.node];
    const Branch &home = graph.branches[place.home];
    if (place.node == home.end) {
      if (home.par && !place.isProbe && canBePassed(home.par)) {
        const Node &par = graph.nodes[home.par];
        link(vertex, {par.successors.front(), par.branch, false, place.transit});
      }
      return;
    }
    for (uint32_t next : liveness.edges.successors(place.node.index))
      link(vertex, {NodeId(next), place.home, place.isProbe, place.transit});
    // Any branch of a `par` may go first, not just the first.
    for (BranchId branch : llvm::ArrayRef(node.branches).slice(!node.branches.empty()))
      link(vertex, {graph.branches[branch].start, branch, true, place.transit});
  }

  void link(uint32_t vertex, Place target) {
    auto [index, isNew] =
        placeIds.intern({target.node.index, target.home.index, target.isProbe, target.transit});
    if (isNew)
      places.push_back(target);
    arcs.emplace_back(vertex, paths.choices.size() + index);
  }

  const Liveness &liveness;
  const Graph &graph;
  const Pars &pars;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// By outermost `par`: the messages that its branches may pass to one another, or compete for.
  llvm::DenseMap<NodeId, std::set<Transits::Message>> contestedMessages;
  /// Those of which some way into a dead end leaves more in transit than the shortest does.
  std::set<Transits::Message> varyingMessages;
  Transits transits;
  Interner placeIds;
  std::vector<Place> places;
  std::vector<Digraph::Arc> arcs;
  OnwardPaths paths;
};

const Occurrence *findSpontaneous(const OnwardPaths &paths, uint32_t choice, ProcessId process,
                                  bool avoidsReceipts) {
  llvm::ArrayRef<Opening> openings = paths.openings[process];
  llvm::SetVector<uint32_t> reached;
  reached.insert(choice);
  for (size_t index = 0; index < reached.size(); ++index) {
    uint32_t vertex = reached[index];
    if (avoidsReceipts && paths.receipts.contains({vertex, process}))
      continue;
    const Opening *opening = std::ranges::lower_bound(openings, vertex, {}, &Opening::vertex);
    if (opening == openings.end() || opening->vertex != vertex)
      reached.insert_range(paths.edges.successors(vertex));
    else if (opening->isSpontaneous)
      return opening->occurrence;
  }
  return nullptr;
}

} // namespace

std::optional<FirstMove> OnwardPaths::findFirstMove(uint32_t choice, ProcessId process) const {
  for (bool needsReceipt : {false, true})
    if (const Occurrence *first = findSpontaneous(*this, choice, process, !needsReceipt))
      return FirstMove{first, needsReceipt};
  return std::nullopt;
}

OnwardPaths findOnwardPaths(const Liveness &liveness, const Pars &pars,
                            const Vocabulary &vocabulary, Budget &budget) {
  return OnwardFinder(liveness, pars, vocabulary, budget).run();
}

} // namespace parley
