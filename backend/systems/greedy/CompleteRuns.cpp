#include "backend/automata/Basics.h"
#include "backend/systems/Final.h"
#include "backend/systems/greedy/Greedy.h"
#include "backend/systems/greedy/Walk.h"

namespace parley::greedy {
namespace {

class CompletionSearch {
public:
  CompletionSearch(const Tables &tables, const Tabulator &tabulator, Effort effort, Budget &budget)
      : tables(tables), tabulator(tabulator), effort(effort), budget(budget),
        walk(tables, effort.bound, budget) {}

  std::optional<Nfa> run() {
    for (State state = 0; state < walk.graph.size(); ++state) {
      if (walk.graph.size() > effort.states)
        return std::nullopt;
      Stand stand = walk.standAt(state);
      if (isDoomed(stand))
        continue;
      if (std::optional<Walk::Turn> turn = walk.pick(stand)) {
        walk.expand(state, *turn, stand.stateOf(turn->process).isAtEnd());
      } else if (isComplete(stand)) {
        if (llvm::any_of(channels(), [&](uint32_t index) { return stand.hasOverflowed(index); }))
          return std::nullopt;
        walk.graph.states[state].accepting = true;
      }
    }
    return trim(walk.graph);
  }

private:
  llvm::iota_range<uint32_t> channels() const {
    return llvm::seq<uint32_t>(tables.channels.size());
  }

  /// Whether some message can never be received, or some process can never reach an end point.
  bool isDoomed(const Stand &stand) {
    for (uint32_t channel : channels())
      if (stand.queue(channel).length > 0 && !mayTakeHead(stand, channel))
        return true;
    return llvm::any_of(llvm::seq(stand.processCount()), [&](uint32_t process) {
      if (stand.stateOf(process).isAtEnd())
        return false;
      Options options = stand.optionsOf(process);
      return options.ready.empty() && options.full.empty() && !options.listens;
    });
  }

  bool mayTakeHead(const Stand &stand, uint32_t channel) {
    uint32_t receiver = tables.channels[channel].receiver;
    uint32_t head = stand.queue(channel).head;
    const llvm::BitVector &later = takersOf(channel, head);
    bool may = false;
    stand.stateOf(receiver).forEachMove([&](const LocalMove &move) {
      Port port = Stand::portOf(move);
      may = may || ((port == channel ? move.operand == head : later[move.target]) &&
                    !stand.hasPassedOver(receiver, port));
    });
    return may;
  }

  /// The states from which the receiver can get to take the message as its next from the channel.
  const llvm::BitVector &takersOf(uint32_t channel, uint32_t message) {
    auto [entry, isNew] = takers.try_emplace({channel, message});
    if (isNew) {
      const Inlet &inlet = inletOf(channel);
      entry->second = reachable(inlet.backward, inlet.readers[message]);
    }
    return entry->second;
  }

  /// The receiver's table as one channel sees it.
  struct Inlet {
    /// Its moves that do not read the channel, turned round.
    Digraph backward;
    /// By message: the states that take it.
    std::vector<std::vector<uint32_t>> readers;
  };

  const Inlet &inletOf(uint32_t channel) {
    auto [entry, isNew] = inlets.try_emplace(channel);
    Inlet &inlet = entry->second;
    if (!isNew)
      return inlet;
    const ThreadTable &table = tables.threads[tables.channels[channel].receiver];
    inlet.readers.resize(tables.channels[channel].messages.size());
    std::vector<Digraph::Arc> arcs;
    for (LocalId state = 0; state < table.states.size(); ++state)
      table.states[state].forEachMove([&](const LocalMove &move) {
        if (Stand::portOf(move) == channel)
          inlet.readers[move.operand].push_back(state);
        else if (move.target != nowhere)
          arcs.emplace_back(move.target, state);
      });
    inlet.backward = Digraph(table.states.size(), arcs);
    return inlet;
  }

  bool isComplete(const Stand &stand) const {
    if (llvm::any_of(channels(), [&](uint32_t index) { return stand.queue(index).length > 0; }))
      return false;
    std::vector<Endings> endings(stand.processCount());
    for (auto [process, own] : llvm::enumerate(endings))
      for (uint32_t ending : stand.stateOf(process).endings)
        own.push_back(&tables.threads[process].endings[ending]);
    return canBeFinal(tabulator.frames, endings, tabulator.frames.initialShared(), budget);
  }

  const Tables &tables;
  const Tabulator &tabulator;
  Effort effort;
  Budget &budget;
  Walk walk;
  llvm::DenseMap<uint32_t, Inlet> inlets;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, llvm::BitVector> takers;
};

} // namespace

std::optional<Nfa> findCompleteRuns(const Tables &tables, const Tabulator &tabulator, Effort effort,
                                    Budget &budget) {
  if (!tables.complete)
    return std::nullopt;
  return CompletionSearch(tables, tabulator, effort, budget).run();
}

} // namespace parley::greedy
