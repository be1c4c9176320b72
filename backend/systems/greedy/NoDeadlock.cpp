// A deadlock stays one whatever the other processes go on to do. So a run to it may be extended,
// and a process that has no part in the rest of it may make any move when its turn comes. It is
// only needed that no process is ignored for ever.

#include "backend/automata/Basics.h"
#include "backend/systems/greedy/Greedy.h"
#include "backend/systems/greedy/Walk.h"
#include "backend/systems/search/Search.h"

namespace parley::greedy {
namespace {

class DeadlockSearch {
public:
  DeadlockSearch(const Tables &tables, Effort effort, Budget &budget)
      : tables(tables), effort(effort), walk(tables, effort.bound, budget) {}

  bool run() {
    do {
      if (!explore())
        return false;
    } while (serveIgnored());
    return true;
  }

private:
  /// Gives false if it meets anything that may be a deadlock.
  bool explore() {
    while (turns.size() < walk.graph.size()) {
      State state = turns.size();
      turns.emplace_back();
      Stand stand = walk.standAt(state);
      if (walk.graph.size() > effort.states || isUncertain(stand) || hasDeadlock(stand))
        return false;
      giveTurn(state, {});
    }
    return true;
  }

  bool giveTurn(State state, llvm::ArrayRef<bool> isLeftOut) {
    std::optional<Walk::Turn> turn = walk.pick(walk.standAt(state), isLeftOut);
    if (turn) {
      turns[state].push_back(turn->process);
      walk.expand(state, *turn, false);
    }
    return turn.has_value();
  }

  /// A process that is ignored in a component can move all through it, so any state will do.
  bool serveIgnored() {
    bool served = false;
    for (const std::vector<uint32_t> &component : closedComponents(toDigraph(walk.graph))) {
      llvm::SmallVector<bool> hadTurn(tables.threads.size());
      for (State state : component)
        for (uint32_t process : turns[state])
          hadTurn[process] = true;
      served |= giveTurn(component.front(), hadTurn);
    }
    return served;
  }

  /// Whether the head of some channel is not known.
  bool isUncertain(const Stand &stand) const {
    return llvm::any_of(llvm::seq<uint32_t>(tables.channels.size()), [&](uint32_t channel) {
      return stand.hasOverflowed(channel) && stand.queue(channel).length == 0;
    });
  }

  /// A process that has failed counts, as it has no move and is at no end point.
  bool hasDeadlock(const Stand &stand) const {
    llvm::SmallVector<Digraph::Arc, 16> awaitedBy;
    llvm::SmallVector<uint32_t, 16> moving;
    for (uint32_t process = 0; process < stand.processCount(); ++process) {
      bool canMove = !stand.stateOf(process).moves.empty();
      for (const Input &input : stand.stateOf(process).inputs) {
        canMove |= !stand.receivesOn(input).empty();
        if (stand.queue(input.channel).length == 0)
          awaitedBy.emplace_back(tables.channels[input.channel].sender, process);
      }
      if (canMove)
        moving.push_back(process);
    }
    llvm::BitVector hopeful = reachable(Digraph(stand.processCount(), awaitedBy), moving);
    return llvm::any_of(hopeful.flip().set_bits(),
                        [&](uint32_t process) { return !stand.stateOf(process).isAtEnd(); });
  }

  const Tables &tables;
  Effort effort;
  Walk walk;
  /// By state: the processes whose moves have been added.
  std::vector<llvm::SmallVector<uint32_t, 1>> turns;
};

} // namespace

bool provesNoDeadlock(const Tables &tables, Effort effort, Budget &budget) {
  return tables.complete && DeadlockSearch(tables, effort, budget).run();
}

} // namespace parley::greedy
