#include "passes/graph/choices/Interleavings.h"

#include "ir/graph/Structure.h"

#include <deque>
#include <map>
#include <set>

namespace parley {

/// Runs on from a choice, and follows what comes causally after an onward send or action, until one
/// process has such an event or comes after one.
class InterleavedMovers::Search {
public:
  Search(const InterleavedMovers &owner, ProcessId process) : owner(owner), process(process) {}

  void startAt(StageId id, NodeId choice) {
    const Stage &stage = owner.stages.unfolding[id];
    Point point = {.stage = id, .home = owner.graph.nodes[choice].branch};
    for (Strand strand : stage.strands)
      point.pastNodes.insert(strand.node);
    for (ChannelId channel : stage.queues.channels())
      point.lateMessages[channel].resize(stage.queues.length(channel));
    visit(std::move(point));
  }

  const Occurrence *run() {
    for (; !open.empty(); open.pop_front()) {
      owner.budget.addStates();
      for (const Unfolding::Edge &edge : owner.stages.edgesFrom(open.front()->stage)) {
        Point point = *open.front();
        if (const Occurrence *first = follow(edge.ran, point))
          return first;
        if (!point.lateProcesses.contains(process))
          visit(arriveAt(edge.target, std::move(point)));
      }
    }
    return nullptr;
  }

private:
  struct Point {
    StageId stage;
    /// The innermost branch around the choice whose `par` is still running. All that is concurrent
    /// with it is past.
    BranchId home;
    /// Those that were read before the choice, and still have events to come.
    std::set<NodeId> pastNodes;
    /// The processes that are after an onward event, and for each message in transit whether it is.
    std::set<ProcessId> lateProcesses;
    std::map<ChannelId, std::vector<bool>> lateMessages;

    friend auto operator<=>(const Point &, const Point &) = default;
  };

  void visit(Point point) {
    if (auto [entry, isNew] = seen.insert(std::move(point)); isNew)
      open.push_back(&*entry);
  }

  bool isPast(const Occurrence *occurrence, const Point &point) const {
    NodeId node = owner.nodeWith.at(occurrence);
    return point.pastNodes.contains(node) ||
           owner.pars.areConcurrent(node, owner.graph.branches[point.home].start);
  }

  /// Gives whether the message was late.
  static bool take(ChannelId channel, Point &point) {
    std::vector<bool> &messages = point.lateMessages[channel];
    bool isLate = messages.front();
    messages.erase(messages.begin());
    if (messages.empty())
      point.lateMessages.erase(channel);
    return isLate;
  }

  /// Stops at a first event of the process, and gives it.
  const Occurrence *follow(llvm::ArrayRef<const Occurrence *> ran, Point &point) const {
    for (const Occurrence *occurrence : ran) {
      const Event &event = owner.vocabulary.events[occurrence->event];
      bool turnsLate = event.isReceive() ? take(event.channel, point) : !isPast(occurrence, point);
      bool isNews = turnsLate && point.lateProcesses.insert(event.process).second;
      if (isNews && event.process == process && !event.isReceive())
        return occurrence;
      if (event.isSend())
        point.lateMessages[event.channel].push_back(point.lateProcesses.contains(event.process));
    }
    return nullptr;
  }

  /// Whether the stage has a token or a strand in the branch, or in a sibling of it.
  bool isRunning(BranchId branch, const Stage &stage) const {
    const Graph &graph = owner.graph;
    auto isInside = [&](NodeId node) {
      return liesWithin(node, graph.branches[branch].par, graph);
    };
    return llvm::any_of(stage.tokens, isInside) ||
           llvm::any_of(stage.strands, [&](Strand strand) { return isInside(strand.node); });
  }

  /// A node or `par` is entered again only once it has finished, and is then onward.
  Point arriveAt(StageId id, Point point) const {
    const Graph &graph = owner.graph;
    const Stage &stage = owner.stages.unfolding[id];
    point.stage = id;
    std::erase_if(point.pastNodes, [&](NodeId node) { return !stage.hasStrandIn(node); });
    while (point.home != Graph::root && !isRunning(point.home, stage))
      point.home = graph.nodes[graph.branches[point.home].par].branch;
    // With nothing of the past left to run, every send is late anyway.
    if (point.home == Graph::root)
      point.lateProcesses.clear();
    return point;
  }

  const InterleavedMovers &owner;
  ProcessId process;
  std::set<Point> seen;
  std::deque<const Point *> open;
};

InterleavedMovers::InterleavedMovers(const Liveness &liveness, const Pars &pars,
                                     const Vocabulary &vocabulary, Budget &budget)
    : graph(liveness.graph), pars(pars), vocabulary(vocabulary), budget(budget),
      stages(liveness, vocabulary, budget, DeadEnds::Keep) {
  for (NodeId id : graph.nodes.ids())
    for (const Occurrence &occurrence : graph.nodes[id].occurrences)
      nodeWith[&occurrence] = id;
  for (StageId stage(0); stage.index < stages.unfolding.size(); ++stage.index) {
    budget.check();
    if (NodeId token = stages.unfolding.plan(stage).token; token && graph.nodes[token].chooses())
      stagesAt[token].push_back(stage);
  }
}

const Occurrence *InterleavedMovers::findFirstEvent(NodeId choice, ProcessId process) const {
  Search search(*this, process);
  for (StageId stage : stagesAt.lookup(choice))
    search.startAt(stage, choice);
  return search.run();
}

} // namespace parley
