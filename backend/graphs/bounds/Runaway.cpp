#include "backend/graphs/bounds/Runaway.h"

#include "backend/checks/Deciders.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/report/Faults.h"
#include "backend/graphs/report/Overfull.h"
#include "passes/graph/Pars.h"
#include "passes/graph/unfold/InTransit.h"

namespace parley {
namespace {

/// Whether each receive of the path may take the send that its channel has for it. A replay does
/// not know which events are ends of one arrow, nor whether a send is written too late.
bool pairsUp(llvm::ArrayRef<uint32_t> path, const Graph &graph, const Vocabulary &vocabulary) {
  struct End {
    const Occurrence *occurrence;
    size_t position;
  };
  struct Ends {
    std::vector<End> sends;
    std::vector<End> receives;
  };
  llvm::DenseMap<ChannelId, Ends> channels;
  for (auto [position, node] : llvm::enumerate(path)) {
    for (const Occurrence &occurrence : graph.nodes[NodeId(node)].occurrences) {
      if (const Event &event = vocabulary.events[occurrence.event]; event.channel) {
        Ends &ends = channels[event.channel];
        (event.isSend() ? ends.sends : ends.receives).push_back({&occurrence, position});
      }
    }
  }
  Pars pars(graph, vocabulary);
  for (const Ends &ends : llvm::make_second_range(channels)) {
    for (auto [send, receive] : llvm::zip(ends.sends, ends.receives)) {
      bool isInTime =
          send.position <= receive.position ||
          pars.areConcurrent(NodeId(path[send.position]), NodeId(path[receive.position]));
      if (!isInTime || !fits(*send.occurrence, *receive.occurrence, vocabulary))
        return false;
    }
  }
  return true;
}

} // namespace

std::optional<Outcome> pumpRunaway(const SplitWalk &split, uint32_t bound, const Query &query) {
  constexpr size_t longestWitness = 100'000;
  const Vocabulary &vocabulary = query.vocabulary();
  const Liveness &liveness = livenessOf(query.objectId(0), query);
  size_t roundLength = liveness.occurrencesOn(split.walk).size();
  size_t affordable = std::max<size_t>(longestWitness / roundLength, 1);
  size_t rounds = std::min<size_t>(bound, affordable) + 1;
  Faults faults(query.objectId(0), query, 1);
  std::optional<Witness> witness = faults.witnessOfLoop(split, rounds);

  bool isLive = liveness.canFinish(NodeId(split.walk.front()));
  if (!isLive && !(witness && pairsUp(faults.pathRound(split, rounds), liveness.graph, vocabulary)))
    return std::nullopt;
  if (witness && rounds > bound) {
    ChannelId channel = vocabulary.events[faults.crossingIn(split)->event].channel;
    return overfull(scheduleOf(*witness, vocabulary, channel), bound, "can", query);
  }
  if (isLive)
    return decideNoDivergence(query);
  // A loop in a dead end may live on messages from before it. After more rounds than there were
  // events, they have run out, and a receive out of step with the loop's own sends has shown.
  size_t leadLength = witness->steps.size() - rounds * roundLength;
  if (leadLength + roundLength < rounds)
    return decideNoDivergence(query);
  return std::nullopt;
}

} // namespace parley
