// The search follows every path with the set of stages that its interleavings lead to, and fails
// when the set is empty. It tries the shortest way to `end` first. So if two paths bring different
// messages to one node, the same way on is tried for both and one fails at once; and otherwise each
// node is visited once.

#include "passes/graph/Safety.h"

#include "ir/support/Interner.h"
#include "passes/graph/unfold/Unfolding.h"

#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

enum class Interleavings : bool { Greedy, All };

class SafetySearch {
public:
  SafetySearch(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
               RunsInOrder runsInOrder, Interleavings interleavings, Credit credit)
      : liveness(liveness), vocabulary(vocabulary), interleavings(interleavings),
        unfolding(liveness, vocabulary, budget, runsInOrder, credit) {}

  /// Whether some path was not followed, as a loop in it came round to pending events.
  bool tangled = false;

  std::optional<Hazard> run() {
    pushChoices({Unfolding::initial.index});
    while (!stack.empty()) {
      Choice choice = stack.back();
      stack.pop_back();
      if (StageId stuck = follow(choice))
        return explainHazard(unfolding, stuck, liveness.graph, vocabulary);
    }
    return std::nullopt;
  }

private:
  struct Choice {
    uint32_t set;
    NodeId token;
    NodeId successor;
  };

  /// All stages in a set have the same tokens, so the first may say which one moves.
  void pushChoices(llvm::ArrayRef<uint32_t> stages) {
    auto [set, isNew] = sets.intern(stages);
    NodeId token = unfolding.plan(StageId(stages.front())).token;
    if (!isNew || !token)
      return;
    llvm::SmallVector<NodeId> successors = unfolding.successorsOf(token);
    llvm::stable_sort(successors, [&](NodeId one, NodeId another) {
      return liveness.distanceToEnd(one) < liveness.distanceToEnd(another);
    });
    for (NodeId successor : llvm::reverse(successors))
      if (liveness.canFinish(successor))
        stack.push_back({set, token, successor});
  }

  /// Gives the stage that got furthest if all get stuck.
  StageId follow(Choice choice) {
    llvm::SmallSetVector<StageId, 4> reached;
    for (uint32_t source : sets[choice.set]) {
      auto edge = unfolding.advance(StageId(source), choice.token, choice.successor);
      // Such a stage still gets stuck on the path that leaves the loop.
      if (!edge && unfolding.isDoomed(StageId(source)))
        continue;
      if (!edge) {
        tangled = true;
        return {};
      }
      reached.insert(edge->target);
    }
    llvm::SmallVector<uint32_t> alive;
    StageId stuck;
    for (size_t index = 0; index < reached.size(); ++index) {
      StageId id = reached[index];
      Unfolding::Plan plan = unfolding.plan(id);
      if (interleavings == Interleavings::Greedy && !plan.commitments.empty())
        plan.commitments.truncate(1);
      for (uint32_t strand : plan.commitments)
        reached.insert(unfolding.commit(id, strand).target);
      if (plan.token || unfolding.isFinal(id))
        alive.push_back(id.index);
      else if (plan.commitments.empty() && (!stuck || pendingIn(id) < pendingIn(stuck)))
        stuck = id;
    }
    if (alive.empty())
      return stuck;
    // A stage that cannot finish must not say which token moves for those that can.
    auto isDoomed = [&](uint32_t stage) { return unfolding.isDoomed(StageId(stage)); };
    if (alive.size() > 1 && !llvm::all_of(alive, isDoomed))
      llvm::erase_if(alive, isDoomed);
    llvm::sort(alive);
    pushChoices(alive);
    return {};
  }

  size_t pendingIn(StageId id) const { return unfolding[id].strands.size(); }

  const Liveness &liveness;
  const Vocabulary &vocabulary;
  Interleavings interleavings;
  Unfolding unfolding;
  Interner sets;
  std::vector<Choice> stack;
};

/// Credit is the last resort: it is slower, and leads a greedy search astray. It also lets a send
/// be written too late for its receive, but that shows on a path that repeats no node.
std::optional<Hazard> searchPaths(const Liveness &liveness, const Vocabulary &vocabulary,
                                  Budget &budget, RunsInOrder runsInOrder,
                                  Interleavings interleavings) {
  SafetySearch plain(liveness, vocabulary, budget, runsInOrder, interleavings, Credit::Refused);
  if (std::optional<Hazard> hazard = plain.run(); hazard || !plain.tangled)
    return hazard;
  SafetySearch onCredit(liveness, vocabulary, budget, runsInOrder, interleavings, Credit::Given);
  std::optional<Hazard> hazard = onCredit.run();
  if (onCredit.tangled)
    throw InternalError("a loop in 'par' has come round to events that could have happened");
  // Each receive goes back behind its send, or is left out with all that follows it.
  if (hazard)
    hazard->run = schedule(hazard->run, vocabulary);
  return hazard;
}

} // namespace

std::optional<Hazard> findHazard(const Liveness &liveness, const Vocabulary &vocabulary,
                                 Budget &budget) {
  const Graph &graph = liveness.graph;
  Pars pars(graph, vocabulary);
  auto search = [&](RunsInOrder runsInOrder, Interleavings interleavings) {
    return searchPaths(liveness, vocabulary, budget, runsInOrder, interleavings);
  };
  // One good interleaving is enough, and one branch after another usually is one.
  auto followsText = [](ExtraOrder order) { return order.before < order.after; };
  if (pars.hasDelicate() && llvm::all_of(graph.extraOrder, followsText) &&
      !search([](const Pars &, NodeId) { return true; }, Interleavings::Greedy))
    return std::nullopt;
  auto isRobust = [](const Pars &all, NodeId par) { return !all.isDelicate(par); };
  std::optional<Hazard> hazard = search(isRobust, Interleavings::Greedy);
  // No interleaving changes how many messages are sent and received.
  if (!hazard || !pars.hasDelicate() || hazard->kind == Hazard::Kind::NothingSent ||
      hazard->kind == Hazard::Kind::NeverReceived)
    return hazard;
  return search(isRobust, Interleavings::All);
}

} // namespace parley
