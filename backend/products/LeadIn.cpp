#include "backend/products/LeadIn.h"

#include "backend/automata/Basics.h"

namespace parley::products {

Nfa withoutLeadIn(Nfa trace) {
  auto onlyLeadsOn = [](const Nfa::StateData &state) {
    return !state.accepting && state.moves.size() == 1 && state.moves.front().letter == epsilon;
  };
  State head = Nfa::initial;
  while (onlyLeadsOn(trace.states[head]))
    head = trace.states[head].moves.front().target;
  trace.states[Nfa::initial] = trace.states[head];
  for (Nfa::StateData &state : trace.states)
    for (Move &move : state.moves)
      if (move.target == head)
        move.target = Nfa::initial;
  return trim(trace);
}

} // namespace parley::products
