// `scenarios(F, k)`: the bounded schedules of a formula are regular (Genest, Kuske and Muscholl,
// proposition 4.2). A state is what the channels hold, and what must be true of the rest.

#include "backend/automata/Minimize.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/Alphabets.h"
#include "backend/derive/Scenarios.h"
#include "backend/derive/Sentence.h"
#include "backend/graphs/TraceGraph.h"
#include "backend/logic/claims/Progression.h"
#include "backend/logic/formulas/Translate.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {
namespace {

/// A small trace that has each send at each place in its channel, and every other event: the model
/// for a formula that has none.
Nfa traceWithEveryBeat(llvm::ArrayRef<Move> alphabet, uint32_t bound, const Query &query) {
  query.budget.reserve(uint64_t(bound) * alphabet.size() * sizeof(Nfa::StateData));
  Nfa trace;
  trace.states[Nfa::initial].accepting = true;
  llvm::DenseMap<ChannelId, State> firstStates;
  for (const Move &move : alphabet) {
    query.budget.check();
    const Event &event = query.vocabulary().events[EventId(move.letter)];
    if (event.isAction()) {
      trace.addMove(Nfa::initial, move.letter, Nfa::initial);
      continue;
    }
    auto [first, isNew] = firstStates.try_emplace(event.channel, trace.size());
    if (isNew)
      trace.states.resize(trace.size() + bound);
    for (uint32_t ahead = 0; ahead < bound; ++ahead) {
      State fuller = first->second + ahead;
      State emptier = ahead == 0 ? Nfa::initial : fuller - 1;
      if (event.isSend())
        trace.addMove(emptier, move.letter, fuller);
      else
        trace.addMove(fuller, move.letter, emptier);
    }
  }
  return trace;
}

class FormulaSchedules final : public ScheduleSpace {
public:
  FormulaSchedules(const Formula &formula, llvm::ArrayRef<Move> alphabet, uint32_t bound,
                   const Query &query)
      : model(traceWithEveryBeat(alphabet, bound, query), query.vocabulary(), query.budget),
        classes(formula, model), claims(model, query.budget, logic::Bdds::unlimited),
        whole(translate({.conjuncts = {{formula.root}}}, classes, claims, query.budget)),
        progression(claims), channels(bound) {
    for (const Move &move : alphabet)
      locs[move.letter] = move.loc;
  }

  void initial(llvm::SmallVectorImpl<State> &out) override {
    out.push_back(states.intern({whole, ChannelContents::empty}).id);
  }

  void moves(State state, llvm::SmallVectorImpl<Move> &out) override {
    uint32_t contents = states[state][1];
    for (auto [letter, beat] : llvm::enumerate(model.beats)) {
      const Event &event = beat.event;
      if (!channels.allows(contents, event, event.label.index) ||
          (event.isSend() && beat.ahead != channels.length(contents, event.channel)))
        continue;
      logic::Bdd rest = progression.read(states[state][0], letter);
      if (rest == logic::bddFalse)
        continue;
      State target = states.intern({rest, channels.after(contents, event, event.label.index)}).id;
      out.push_back({beat.id.index, target, locs[beat.id.index]});
    }
  }

  bool accepts(State state) override {
    return states[state][1] == ChannelContents::empty && claims.holdsAtEnd(states[state][0]);
  }

private:
  logic::Schedules model;
  logic::ClassMatches classes;
  logic::Claims claims;
  logic::Bdd whole;
  logic::Progression progression;
  ChannelContents channels;
  llvm::DenseMap<Letter, Loc> locs;
  /// What must be true of the rest, and the contents of the channels.
  Interner states;
};

std::vector<Move> alphabetFor(const Query &query) {
  return query.arguments.size() > 2 ? eventsOfModel(query.objectId(2), query)
                                    : declaredEvents(query.object(0).loc, query);
}

/// A sentence's scenarios are its system's.
Nfa traceOfSentence(const SentenceOrigin &origin, uint32_t bound, const Query &query) {
  Nfa trace =
      cooperativeTraceOf(origin.system, std::min(bound, origin.bound.value_or(bound)), query);
  if (query.arguments.size() == 2)
    return trace;
  llvm::DenseSet<Letter> allowed;
  for (const Move &move : alphabetFor(query))
    allowed.insert(move.letter);
  for (Nfa::StateData &state : trace.states)
    llvm::erase_if(state.moves, [&](Move move) {
      return move.letter != epsilon && !allowed.contains(move.letter);
    });
  return reduce(trace, query.budget);
}

Nfa traceOfFormula(const Query &query) {
  uint32_t bound = *query.bound(1);
  if (std::optional<SentenceOrigin> origin = originOfSentence(query.object(0)))
    return traceOfSentence(*origin, bound, query);
  FormulaSchedules space(query.object(0).as<Formula>(), alphabetFor(query), bound, query);
  return cooperativeTraceOf(space, query.objectId(0), query);
}

} // namespace

Object::Body buildFormulaScenarios(const Query &query) {
  return makeBody(graphOfTrace(traceOfFormula(query), query.vocabulary(), query.object(0).loc));
}

} // namespace parley
