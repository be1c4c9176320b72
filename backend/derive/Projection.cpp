// `projection(G)`: each process follows the minimal deterministic automaton of its own events in G
// (Alur, Etessami and Yannakakis, "Inference of Message Sequence Charts").

#include "backend/automata/Minimize.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/Excerpts.h"
#include "backend/graphs/GraphFacts.h"
#include "ir/system/Machines.h"

namespace parley {

Object::Body deriveProjection(const Query &query) {
  const Nfa &trace = traceOf(query.objectId(0), query);
  const Vocabulary &vocabulary = query.vocabulary();
  Excerpts excerpts(trace, vocabulary);
  std::vector<Machine> machines;
  for (ProcessId process : excerpts.processes())
    machines.push_back(
        {process, query.object(0).loc, minimize(excerpts.of(process), query.budget)});
  System system = buildSystem(machines, vocabulary);
  // With no process at all, the empty run would be complete although G has no scenario.
  if (isEmptyWhenTrimmed(trace))
    system.final = system.terms.add({.loc = query.object(0).loc, .value = false});
  return makeBody(std::move(system));
}

} // namespace parley
