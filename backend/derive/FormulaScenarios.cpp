// `scenarios(F, k)`: the bounded schedules of a formula are regular (Genest, Kuske and Muscholl,
// proposition 4.2). A state is one of the machines of LocalClaims.h, with what the channels hold,
// and what else must be true of the rest.

#include "backend/automata/Minimize.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/Alphabets.h"
#include "backend/derive/LocalClaims.h"
#include "backend/derive/Scenarios.h"
#include "backend/derive/Sentence.h"
#include "backend/derive/SystemSchedules.h"
#include "backend/graphs/TraceGraph.h"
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

std::vector<logic::Bdd> translateConjuncts(logic::ClassMatches &classes, logic::Claims &claims,
                                           Budget &budget) {
  logic::Conjuncts conjuncts;
  addConjuncts(classes.formula, {classes.formula.root}, conjuncts);
  std::vector<logic::Bdd> functions;
  for (logic::Signed conjunct : conjuncts)
    functions.push_back(translate({.conjuncts = {conjunct}}, classes, claims, budget));
  return functions;
}

/// The runs of the formula's local claims of which the rest of it is true.
class FormulaSchedules final : public ScheduleSpace {
public:
  FormulaSchedules(const Formula &formula, llvm::ArrayRef<Move> alphabet, uint32_t bound,
                   const Query &query)
      : model(traceWithEveryBeat(alphabet, bound, query), query.vocabulary(), query.budget),
        classes(formula, model), claims(model, query.budget, logic::Bdds::unlimited),
        conjuncts(translateConjuncts(classes, claims, query.budget)), progression(claims),
        local(separateLocalClaims(conjuncts, claims, progression, query.budget)),
        automata(SystemAutomata::of(std::move(local.automata), query.vocabulary())),
        runs(automata, bound, query) {
    for (const Move &move : alphabet)
      locs[move.letter] = move.loc;
    for (auto [letter, beat] : llvm::enumerate(model.beats))
      letters[{beat.id.index, beat.ahead}] = letter;
  }

  /// They have all the formula's scenarios, and perhaps others.
  const SystemAutomata &machines() const { return automata; }

  void initial(llvm::SmallVectorImpl<State> &out) override {
    llvm::SmallVector<State> firsts;
    runs.initial(firsts);
    for (State first : firsts)
      out.push_back(states.intern({local.rest, first}).id);
  }

  void moves(State state, llvm::SmallVectorImpl<Move> &out) override {
    llvm::SmallVector<Move> possible;
    runs.moves(runOf(state), possible);
    for (const Move &move : possible) {
      const Event &event = model.vocabulary.events[EventId(move.letter)];
      uint32_t ahead = event.isSend() ? runs.messagesIn(event.channel, runOf(state)) : 0;
      logic::Bdd rest = progression.read(restOf(state), letters.at({move.letter, ahead}));
      if (rest != logic::bddFalse)
        out.push_back({move.letter, states.intern({rest, move.target}).id, locs[move.letter]});
    }
  }

  bool accepts(State state) override {
    return runs.accepts(runOf(state)) && claims.holdsAtEnd(restOf(state));
  }

  std::optional<State> narrow(State state, llvm::ArrayRef<Letter> barred) override {
    std::optional<State> run = runs.narrow(runOf(state), barred);
    return run ? std::optional(states.intern({restOf(state), *run}).id) : std::nullopt;
  }

private:
  logic::Bdd restOf(State state) const { return states[state][0]; }
  State runOf(State state) const { return states[state][1]; }

  logic::Schedules model;
  logic::ClassMatches classes;
  logic::Claims claims;
  std::vector<logic::Bdd> conjuncts;
  logic::Progression progression;
  LocalClaims local;
  SystemAutomata automata;
  SystemSchedules runs;
  llvm::DenseMap<Letter, Loc> locs;
  /// By an event's index and the messages ahead of it: the letter of `model`.
  llvm::DenseMap<std::pair<Letter, uint32_t>, Letter> letters;
  /// What must be true of the rest, and a state of `runs`.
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
  return cooperativeTraceOf(space, space.machines(), bound, query.objectId(0), query);
}

} // namespace

Object::Body buildFormulaScenarios(const Query &query) {
  return makeBody(graphOfTrace(traceOfFormula(query), query.vocabulary(), query.object(0).loc));
}

} // namespace parley
