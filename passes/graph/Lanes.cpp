#include "passes/graph/Lanes.h"

#include <map>

namespace parley {

std::vector<NodeId> findParsToSplit(const Graph &graph, const Pars &pars) {
  std::vector<NodeId> found;
  for (NodeId id : graph.nodes.ids())
    if (!graph.nodes[id].branches.empty() && !pars.outermostAround(id) && pars.isLoose(id) &&
        pars.sharesProcess(id))
      found.push_back(id);
  return found;
}

class Lanes::Splitter {
public:
  Splitter(Lanes &lanes, Graph &graph) : lanes(lanes), graph(graph), uses(graph.branches.size()) {}

  void run() {
    Pars pars(graph, lanes.vocabulary);
    std::vector<NodeId> outermost = findParsToSplit(graph, pars);
    std::vector<NodeId> nodes;
    for (NodeId id : graph.nodes.ids())
      if (NodeId around = pars.outermostAround(id);
          llvm::binary_search(outermost, around ? around : id))
        nodes.push_back(id);

    // An inner `par` comes after the one around it, and before its own branches.
    for (NodeId id : llvm::reverse(nodes))
      noteUses(graph.nodes[id]);
    for (NodeId id : nodes) {
      moveToLanes(graph.nodes[id]);
      surround(id, assignLanes(graph.nodes[id]));
    }
    for (NodeId id : graph.nodes.ids())
      for (NodeId &next : graph.nodes[id].successors)
        if (NodeId fork = forkBefore.lookup(next); fork && fork != id)
          next = fork;
  }

private:
  /// Of one process in one branch.
  struct Use {
    EventId leastEvent;
    ProcessId lane;
  };

  void noteUse(BranchId branch, ProcessId process, EventId event) {
    EventId &least = uses[branch][process].leastEvent;
    least = std::min(least, event);
  }

  void noteUses(const Node &node) {
    for (const Occurrence &occurrence : node.occurrences)
      noteUse(node.branch, lanes.vocabulary.events[occurrence.event].process, occurrence.event);
    for (BranchId inner : node.branches)
      for (auto [process, use] : uses[inner])
        noteUse(node.branch, process, use.leastEvent);
  }

  ProcessId laneOf(ProcessId process, BranchId branch) const {
    return process && branch != Graph::root ? uses[branch].at(process).lane : process;
  }

  void moveToLanes(Node &node) {
    for (Occurrence &occurrence : node.occurrences) {
      Event event = lanes.vocabulary.events[occurrence.event];
      occurrence.event = lanes.copyOf(occurrence.event, laneOf(event.process, node.branch),
                                      laneOf(event.peer, node.branch));
    }
  }

  /// Gives the lanes that the `par` forks.
  std::vector<ProcessId> assignLanes(const Node &par) {
    std::map<ProcessId, std::vector<Use *>> byProcess;
    for (BranchId branch : par.branches)
      for (auto &[process, use] : uses[branch])
        byProcess[process].push_back(&use);
    std::vector<ProcessId> forked;
    for (auto &[process, rivals] : byProcess) {
      ProcessId parent = laneOf(process, par.branch);
      if (rivals.size() == 1) {
        rivals.front()->lane = parent;
        continue;
      }
      std::ranges::stable_sort(rivals, {}, &Use::leastEvent);
      for (auto [rank, use] : llvm::enumerate(rivals))
        forked.push_back(use->lane = lanes.childOf(parent, rank));
    }
    return forked;
  }

  void addSignal(Node &node, ProcessId sender, ProcessId receiver) {
    for (EventId end : lanes.signal(sender, receiver))
      node.occurrences.push_back({end, node.loc, PairId(0)});
  }

  void surround(NodeId id, llvm::ArrayRef<ProcessId> forked) {
    if (forked.empty())
      return;
    const Node &par = graph.nodes[id];
    Node fork = {.successors = {id}, .branch = par.branch, .loc = par.loc};
    Node join = {.successors = par.successors, .branch = par.branch, .loc = par.loc};
    for (ProcessId lane : forked) {
      addSignal(fork, lanes.parentOf(lane), lane);
      addSignal(join, lane, lanes.parentOf(lane));
    }
    forkBefore[id] = graph.nodes.add(std::move(fork));
    NodeId after = graph.nodes.add(std::move(join));
    graph.nodes[id].successors = {after};
  }

  Lanes &lanes;
  Graph &graph;
  Store<BranchId, std::map<ProcessId, Use>> uses;
  llvm::DenseMap<NodeId, NodeId> forkBefore;
};

Lanes::Lanes(const Vocabulary &original) : parents(original.processes.size()) {
  vocabulary.processes = original.processes;
  vocabulary.channels = original.channels;
  for (EventId event : original.events.ids())
    add(original.events[event], event);
}

Graph Lanes::split(Graph graph) {
  Splitter(*this, graph).run();
  return graph;
}

bool Lanes::includes(ProcessId outer, ProcessId inner) const {
  while (inner && inner != outer)
    inner = parents[inner];
  return bool(inner);
}

ProcessId Lanes::childOf(ProcessId parent, uint32_t rank) {
  ProcessId &child = children[{parent, rank}];
  if (!child) {
    child = parents.add(parent);
    vocabulary.processes.add({});
  }
  return child;
}

EventId Lanes::add(Event event, EventId original) {
  originals.add(original);
  return vocabulary.events.add(event);
}

/// The copy keeps its channel: no two lanes use one at the same time.
EventId Lanes::copyOf(EventId id, ProcessId process, ProcessId peer) {
  Event event = vocabulary.events[id];
  if (event.process == process && event.peer == peer)
    return id;
  EventId &copy = copies[{id, process, peer}];
  if (!copy)
    copy = add({event.kind, process, peer, event.label, event.channel}, id);
  return copy;
}

std::array<EventId, 2> Lanes::signal(ProcessId sender, ProcessId receiver) {
  auto [entry, isNew] = signals.try_emplace({sender, receiver});
  if (isNew) {
    ChannelId channel = vocabulary.channels.add({sender, receiver});
    entry->second = {add({Event::Kind::Send, sender, receiver, {}, channel}, {}),
                     add({Event::Kind::Receive, receiver, sender, {}, channel}, {})};
  }
  return entry->second;
}

} // namespace parley
