#include "passes/graph/choices/Obstacles.h"

#include "ir/graph/Structure.h"

namespace parley {

Obstacles::Obstacles(const OnwardPaths &paths, const Graph &graph, const Pars &pars,
                     const Vocabulary &vocabulary)
    : paths(paths), graph(graph), pars(pars), vocabulary(vocabulary),
      addressees(paths.unsureReceivers) {
  for (NodeId id : graph.nodes.ids()) {
    NodeId par = pars.outermostAround(id);
    if (!par || !pars.isDelicate(par))
      continue;
    for (const Occurrence &occurrence : graph.nodes[id].occurrences) {
      const Event &event = vocabulary.events[occurrence.event];
      if (event.channel)
        addressees.insert(vocabulary.channels[event.channel].receiver);
      if (event.isReceive())
        receivers.insert({par, event.process});
    }
  }
}

bool Obstacles::mayHoldBack(FirstMove move, uint32_t choice) const {
  const Event &event = vocabulary.events[move.occurrence->event];
  // Which receive gets a message that was in transit, and when, can depend on the way there.
  if (move.needsReceipt && addressees.contains(event.process))
    return true;
  if (!pars.hasDelicate())
    return false;
  // A receive that counts as past in another branch may have to wait for an onward event.
  NodeId home = pars.outermostAround(paths.choices[choice]);
  if (receivers.contains({home, event.process}) &&
      (pars.hasContest(home) || !graph.extraOrder.empty()))
    return true;
  // The event may have to follow one of another branch, which in turn follows a receive.
  NodeId par = pars.outermostAround(nodeOf(move.occurrence, graph));
  return receivers.contains({par, event.process}) &&
         (!graph.extraOrder.empty() || (event.isSend() && pars.isContested(par, event.channel)));
}

} // namespace parley
