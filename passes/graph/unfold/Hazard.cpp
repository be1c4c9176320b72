#include "passes/graph/unfold/Hazard.h"

#include "passes/graph/unfold/Unfolding.h"

#include "llvm/ADT/MapVector.h"

namespace parley {
namespace {

using Kind = Hazard::Kind;

/// For each channel, the first send on it that is still pending.
llvm::DenseMap<ChannelId, const Occurrence *> pendingSends(const Stage &state, const Graph &graph,
                                                           const Vocabulary &vocabulary) {
  llvm::MapVector<NodeId, llvm::SmallDenseMap<ProcessId, uint32_t>> firstPending;
  for (Strand strand : state.strands) {
    EventId next = graph.nodes[strand.node].occurrences[strand.next].event;
    firstPending[strand.node][vocabulary.events[next].process] = strand.next;
  }
  llvm::DenseMap<ChannelId, const Occurrence *> sends;
  for (const auto &[node, firsts] : firstPending) {
    for (auto [index, occurrence] : llvm::enumerate(graph.nodes[node].occurrences)) {
      const Event &event = vocabulary.events[occurrence.event];
      auto first = firsts.find(event.process);
      if (event.isSend() && first != firsts.end() && first->second <= index)
        sends.try_emplace(event.channel, &occurrence);
    }
  }
  return sends;
}

Kind whyNotTaken(const Occurrence &send, const Occurrence &receive, Kind otherwise,
                 const Vocabulary &vocabulary) {
  if (vocabulary.events[send.event].label != vocabulary.events[receive.event].label)
    return Kind::WrongMessage;
  if (send.pair != receive.pair)
    return Kind::WrongPair;
  return otherwise;
}

Hazard explainPending(const Unfolding &unfolding, const Stage &state, const Graph &graph,
                      const Vocabulary &vocabulary) {
  auto sends = pendingSends(state, graph, vocabulary);
  Hazard best = {Kind::NoOrder, &unfolding.nextOf(state.strands.front())};
  for (Strand strand : state.strands) {
    const Occurrence &next = unfolding.nextOf(strand);
    const Event &event = vocabulary.events[next.event];
    const Debts::Debt *due = event.isSend() ? state.debts.dueOn(event.channel) : nullptr;
    if (!event.isReceive() && !due)
      continue;
    Hazard found = {Kind::NoOrder, &next, state.queues.head(event.channel)};
    if (due) {
      found = {whyNotTaken(next, *due->receive, Kind::CausalCycle, vocabulary), due->receive,
               &next};
    } else if (found.other) {
      bool isBanned = llvm::is_contained(state.bans, Ban{event.channel, 0, strand.node});
      found.kind =
          whyNotTaken(*found.other, next, isBanned ? Kind::SentTooLate : Kind::NoOrder, vocabulary);
    } else {
      found.other = sends.lookup(event.channel);
      found.kind = found.other ? Kind::CausalCycle : Kind::NothingSent;
    }
    if (found.kind < best.kind)
      best = found;
  }
  return best;
}

} // namespace

Hazard explainHazard(const Unfolding &unfolding, StageId stuck, const Graph &graph,
                     const Vocabulary &vocabulary) {
  const Stage &state = unfolding[stuck];
  Hazard hazard;
  if (!state.strands.empty())
    hazard = explainPending(unfolding, state, graph, vocabulary);
  else if (!state.debts.empty())
    hazard = {Kind::NothingSent, state.debts.all().front().receive};
  else
    hazard = {Kind::NeverReceived, state.queues.head(state.queues.channels()[0])};
  hazard.run = unfolding.runTo(stuck);
  return hazard;
}

} // namespace parley
