#include "backend/logic/tracks/BottomUp.h"

#include "backend/automata/NfaAcceptor.h"
#include "backend/automata/Search.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley::logic {

bool BottomUp::advance(uint64_t allowance) {
  if (!plan)
    plan = planFor(goal, classes.formula, budget);
  if (!plan)
    return false;
  return withinEffort(budget, allowance, [&](Effort &effort) {
    if (!model)
      model = effort.minimize(classes.schedules.nfa);
    for (const Plan::Operation &operation : llvm::drop_begin(plan->operations, automata.size())) {
      if (!exploration)
        exploration.emplace(readerFor(operation, effort), operation.free, *model);
      automata.push_back(exploration->finish(effort));
      exploration.reset();
    }
    if (std::optional<std::vector<Reading>> readings = findAccepted(effort))
      example = exampleOf(*readings);
    return true;
  });
}

std::unique_ptr<TrackReader> BottomUp::readerFor(const Plan::Operation &operation, Effort &effort) {
  llvm::ArrayRef<Beat> beats = classes.schedules.beats;
  switch (operation.kind) {
  case Subformula::Kind::True:
    return readTruth();
  case Subformula::Kind::InClass:
    return readClass(operation.x.all, classes[operation.letters]);
  case Subformula::Kind::Before:
  case Subformula::Kind::AtMost:
    if (!influence)
      influence.emplace(*model, classes.schedules, effort);
    return readCausality(operation.kind, operation.x.all, operation.y.all, beats, *influence);
  case Subformula::Kind::And:
  case Subformula::Kind::Iff:
    return readConnective(operation.kind, automatonOf(operation.left),
                          automatonOf(operation.right));
  case Subformula::Kind::Exists:
    return readExists(operation.x, automatonOf(operation.left));
  default:
    return readRelation(operation.kind, operation.x.all, operation.y.all, beats);
  }
}

/// Breadth first, so that the example is short.
std::optional<std::vector<Reading>> BottomUp::findAccepted(Effort &effort) const {
  struct Visit {
    State state;
    Position position;
    size_t parent;
    Reading reading;
  };
  SignedAutomaton whole = automatonOf(plan->result);
  std::vector<Visit> visits = {{whole.initial(), {Nfa::initial, plan->open}}};
  llvm::DenseSet<std::tuple<State, State, Tracks>> seen;
  for (size_t index = 0; index < visits.size(); ++index) {
    Visit visit = visits[index];
    if (visit.position.canEnd(*model) && whole.accepts(visit.state)) {
      std::vector<Reading> readings;
      for (size_t at = index; at != 0; at = visits[at].parent)
        readings.push_back(visits[at].reading);
      std::ranges::reverse(readings);
      return readings;
    }
    visit.position.forEachReading(*model, effort, [&](Reading reading, Position next) {
      State state = whole.next(visit.state, reading);
      if (state != TrackAutomaton::no && seen.insert({state, next.place, next.open.all}).second)
        visits.push_back({state, next, index, reading});
    });
  }
  return std::nullopt;
}

Example BottomUp::exampleOf(llvm::ArrayRef<Reading> readings) const {
  Example found = {goal};
  found.chosen.resize(goal.open.size());
  Word word;
  for (Reading reading : readings) {
    for (auto [track, steps] : llvm::enumerate(found.chosen))
      if (reading.here >> track & 1)
        steps.push_back(word.size());
    word.push_back(reading.letter);
  }
  // The minimal automaton has lost the place of each event in the text.
  NfaAcceptor justWord(only(word));
  found.schedule =
      classes.schedules.eventsOn(*findCommonWord(classes.schedules.nfa, justWord, budget));
  return found;
}

} // namespace parley::logic
