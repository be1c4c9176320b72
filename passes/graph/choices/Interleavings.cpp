#include "passes/graph/choices/Interleavings.h"

#include "ir/graph/Structure.h"
#include "ir/support/Interner.h"
#include "passes/graph/choices/Lateness.h"

#include <deque>
#include <set>

namespace parley {
namespace {

/// With credit, a receive in a dead end would happen although its send may never come. So a
/// graph with a tangled loop is followed only where it can finish.
std::unique_ptr<StageGraph> unfoldAll(const Liveness &liveness, const Vocabulary &vocabulary,
                                      Budget &budget) try {
  return std::make_unique<StageGraph>(liveness, vocabulary, budget, DeadEnds::Keep);
} catch (const TangledLoop &) {
  auto stages =
      std::make_unique<StageGraph>(liveness, vocabulary, budget, DeadEnds::Drop, Credit::Given);
  stages->isCutShort = liveness.hasDeadEnd();
  return stages;
}

} // namespace

/// Runs on from a choice, until one process has a first event or is late.
class InterleavedMovers::Search {
public:
  Search(const InterleavedMovers &owner, ProcessId process) : owner(owner), process(process) {}

  void startAt(StageId id, NodeId choice) {
    const Stage &stage = owner.stages->unfolding[id];
    Point point = {.stage = id, .home = owner.graph.nodes[choice].branch};
    for (Strand strand : stage.strands)
      point.pastNodes.insert(strand.node);
    point.lateness.isBeforeCandidate.resize(stage.debts.all().size());
    point.lacksPast = !stage.stalled.empty();
    visit(std::move(point));
  }

  FirstEvent run() {
    for (; !open.empty(); open.pop_front()) {
      owner.budget.addStates();
      if (llvm::is_contained(owner.stages->unfolding[open.front().stage].stalled, process)) {
        isInDoubt |= open.front().lacksPast;
        continue;
      }
      for (const Unfolding::Edge &edge : owner.stages->edgesFrom(open.front().stage)) {
        Point point = open.front();
        if (!follow(edge.ran, point))
          continue;
        if (point.lateness.isConfirmed())
          return {point.lateness.candidate};
        noteStall(owner.stages->unfolding[edge.target], point);
        visit(arriveAt(edge.target, std::move(point)));
      }
    }
    return {.isInDoubt = isInDoubt || owner.stages->isCutShort};
  }

private:
  struct Point {
    StageId stage;
    /// The innermost branch around the choice whose `par` is still running. All that is concurrent
    /// with it is past.
    BranchId home;
    /// Those that were read before the choice, and still have events to come.
    std::set<NodeId> pastNodes;
    Lateness lateness;
    /// Whether a stalled process may have left out events that are past.
    bool lacksPast = false;
  };

  void visit(Point point) {
    const Lateness &lateness = point.lateness;
    llvm::SmallVector<uint32_t> words = {point.stage.index, point.home.index,
                                         bool(lateness.candidate), point.lacksPast};
    llvm::append_range(words, lateness.isBeforeCandidate);
    lateness.late.encode(words);
    for (NodeId node : point.pastNodes)
      words.push_back(node.index);
    if (seen.intern(words).isNew)
      open.push_back(std::move(point));
  }

  bool isPast(const Occurrence *occurrence, const Point &point) const {
    NodeId node = owner.nodeWith.at(occurrence);
    return point.pastNodes.contains(node) ||
           owner.pars.areConcurrent(node, owner.graph.branches[point.home].start);
  }

  /// Gives false if the process is late. Stops once it has a first event.
  bool follow(llvm::ArrayRef<const Occurrence *> ran, Point &point) const {
    const Stage &stage = owner.stages->unfolding[point.stage];
    Lateness &lateness = point.lateness;
    Debts debts = stage.debts;
    llvm::SmallDenseMap<ChannelId, int32_t> growth;
    for (const Occurrence *occurrence : ran) {
      const Event &event = owner.vocabulary.events[occurrence->event];
      if (!event.isReceive() && !isPast(occurrence, point)) {
        if (event.process == process && !lateness.late.has(process))
          lateness.propose(*occurrence, process, debts);
        lateness.late.learn(event.process);
      }
      if (lateness.isConfirmed())
        return true;
      if (event.isAction())
        continue;
      const Debts::Debt *due = event.isSend() ? debts.dueOn(event.channel) : nullptr;
      if (due && !lateness.pay(*due, event.process, debts))
        return false;
      uint32_t length = stage.queues.length(event.channel) + growth[event.channel];
      if (debts.record(*occurrence, event, length)) {
        lateness.late.step(event, length);
        growth[event.channel] += event.isSend() ? 1 : -1;
      }
      lateness.isBeforeCandidate.resize(debts.all().size());
    }
    return lateness.candidate || !lateness.late.has(process);
  }

  /// A process that waits for an onward send does not move first, even if that never comes. But one
  /// that is stuck on a message in transit might, as such a message counts as received.
  void noteStall(const Stage &next, Point &point) {
    const Unfolding &unfolding = owner.stages->unfolding;
    const Stage &stage = unfolding[point.stage];
    if (next.stalled == stage.stalled)
      return;
    point.lacksPast |= point.home != Graph::root;
    for (Strand strand : stage.strands) {
      const Occurrence &receive = unfolding.nextOf(strand);
      const Event &event = owner.vocabulary.events[receive.event];
      isInDoubt |= event.process == process && event.isReceive() && !receive.pair &&
                   stage.queues.length(event.channel) > 0;
    }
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
    const Stage &stage = owner.stages->unfolding[id];
    point.stage = id;
    std::erase_if(point.pastNodes, [&](NodeId node) { return !stage.hasStrandIn(node); });
    while (point.home != Graph::root && !isRunning(point.home, stage))
      point.home = graph.nodes[graph.branches[point.home].par].branch;
    // With nothing of the past left to run, every send is late anyway.
    if (point.home == Graph::root && stage.debts.empty())
      point.lateness.late.forgetProcesses();
    return point;
  }

  const InterleavedMovers &owner;
  ProcessId process;
  bool isInDoubt = false;
  Interner seen;
  std::deque<Point> open;
};

InterleavedMovers::InterleavedMovers(const Liveness &liveness, const Pars &pars,
                                     const Vocabulary &vocabulary, Budget &budget)
    : graph(liveness.graph), pars(pars), vocabulary(vocabulary), budget(budget),
      stages(unfoldAll(liveness, vocabulary, budget)) {
  for (NodeId id : graph.nodes.ids())
    for (const Occurrence &occurrence : graph.nodes[id].occurrences)
      nodeWith[&occurrence] = id;
  for (StageId stage(0); stage.index < stages->unfolding.size(); ++stage.index) {
    budget.check();
    if (NodeId token = stages->unfolding.plan(stage).token; token && graph.nodes[token].chooses())
      stagesAt[token].push_back(stage);
  }
}

FirstEvent InterleavedMovers::findFirstEvent(NodeId choice, ProcessId process) const {
  Search search(*this, process);
  for (StageId stage : stagesAt.lookup(choice))
    search.startAt(stage, choice);
  return search.run();
}

} // namespace parley
