#include "backend/derive/SystemAutomata.h"

#include "backend/automata/Minimize.h"
#include "backend/systems/tables/Compiled.h"

namespace parley {

class SystemAutomata::Builder {
public:
  Builder(ObjectId system, uint32_t depth, const Query &query)
      : traits(traitsOf(system, query)), budget(query.budget),
        tabulator(*(result.tabulator = std::make_unique<Tabulator>(
                        query.module()[system].as<System>(), query.vocabulary(),
                        TableOptions{TableOptions::Stops::Dropped, depth}, budget))) {
    result.valuations = std::make_unique<Valuations>(tabulator);
  }

  /// Works out every local state, unless that passes the limit.
  bool fillTables(size_t sizeLimit) {
    if (!traits.isTabular())
      return result.valuations->complete(sizeLimit, budget);
    tabulator.complete(sizeLimit);
    return tabulator.size() <= sizeLimit;
  }

  bool wentTooDeep() const { return tabulator.tables().wentTooDeep(); }

  SystemAutomata finish() && {
    result.exact = traits.passesMessagesOnly();
    for (uint32_t table = 0; table < threads().size(); ++table)
      result.processes.push_back(withoutEndMarks(table, minimize(markedAutomaton(table), budget)));
    return std::move(result);
  }

private:
  const std::vector<ThreadTable> &threads() const { return tabulator.tables().threads; }

  Letter letterOf(EventId event, uint32_t message, Loc loc = {}) {
    auto [entry, isNew] = letters.try_emplace({event.index, message}, result.letters.size());
    if (isNew)
      result.letters.push_back({event, message, loc});
    return entry->second;
  }

  /// Local state s is state s + 1. Each way to end is a letter without an event, which leads to the
  /// only accepting state, so that minimising keeps what `final` sees.
  Nfa markedAutomaton(uint32_t table) {
    const ThreadTable &thread = threads()[table];
    Nfa nfa;
    nfa.states.resize(thread.states.size() + 1);
    nfa.addMove(Nfa::initial, epsilon, thread.initial + 1);
    State ended = nfa.addState(/*accepting=*/true);
    for (LocalId id = 0; id < thread.states.size(); ++id) {
      for (uint32_t ending : thread.states[id].endings)
        nfa.addMove(id + 1, letterOf({}, ending), ended);
      thread.states[id].forEachMove([&](const LocalMove &move) {
        if (move.kind != LocalMove::Kind::Shared)
          return addMove(id + 1, move, nfa);
        for (Valuations::Step step : result.valuations->stepsOf(move))
          addMove(id + 1, *step.move, nfa);
      });
    }
    return nfa;
  }

  void addMove(State source, const LocalMove &move, Nfa &nfa) {
    if (move.kind == LocalMove::Kind::Try)
      nfa.addMove(source, epsilon, move.operand + 1);
    if (move.target != nowhere)
      nfa.addMove(source, move.event ? letterOf(move.event, move.operand, move.loc) : epsilon,
                  move.target + 1, move.loc);
  }

  ProcessAutomaton withoutEndMarks(uint32_t table, Nfa dfa) const {
    const ThreadTable &thread = threads()[table];
    const System &system = tabulator.frames.system;
    ProcessAutomaton automaton = {thread.process, system.bodies[system.processes[table]].loc};
    auto ended = llvm::find_if(dfa.states, [](const auto &state) { return state.accepting; });
    State removed = ended - dfa.states.begin();
    if (ended != dfa.states.end())
      dfa.states.erase(ended);

    for (Nfa::StateData &state : dfa.states) {
      Endings endings;
      for (Move move : state.moves)
        if (move.target == removed)
          endings.push_back(&thread.endings[result.letters[move.letter].message]);
      llvm::erase_if(state.moves, [&](Move move) { return move.target == removed; });
      for (Move &move : state.moves)
        move.target -= move.target > removed;
      state.accepting = !endings.empty();
      automaton.endingOf.push_back(llvm::find(automaton.endings, endings) -
                                   automaton.endings.begin());
      if (state.accepting && automaton.endingOf.back() == automaton.endings.size())
        automaton.endings.push_back(std::move(endings));
    }
    automaton.dfa = std::move(dfa);
    return automaton;
  }

  SystemAutomata result;
  const Traits &traits;
  Budget &budget;
  Tabulator &tabulator;
  llvm::DenseMap<std::pair<uint64_t, uint32_t>, Letter> letters;
};

std::optional<SystemAutomata> SystemAutomata::of(ObjectId system, const Query &query,
                                                 size_t sizeLimit) {
  // Stacks can multiply with each call, so the limit on them is raised slowly.
  constexpr uint32_t deepest = 256;
  constexpr uint32_t growthDivisor = 5;
  const Traits &traits = traitsOf(system, query);
  if (traits.spawns)
    return std::nullopt;
  if (traits.recurses)
    sizeLimit = std::min(sizeLimit, usualSize);
  uint32_t bodies = query.module()[system].as<System>().bodies.size();
  for (uint32_t depth = traits.recurses ? 2 : bodies + 2; depth <= bodies + deepest;
       depth += 1 + depth / growthDivisor) {
    Builder builder(system, depth, query);
    if (!builder.fillTables(sizeLimit))
      break;
    if (!builder.wentTooDeep())
      return std::move(builder).finish();
  }
  return std::nullopt;
}

SystemAutomata SystemAutomata::of(std::map<ProcessId, Nfa> automata, const Vocabulary &vocabulary) {
  SystemAutomata result;
  for (EventId event : vocabulary.events.ids())
    result.letters.push_back({event, vocabulary.events[event].label.index});
  for (auto &[process, dfa] : automata) {
    std::vector<uint32_t> endingOf(dfa.size());
    result.processes.push_back({process, {}, std::move(dfa), {Endings()}, std::move(endingOf)});
  }
  return result;
}

bool SystemAutomata::isFinal(llvm::ArrayRef<uint32_t> chosen, Budget &budget) const {
  if (!hasFinal())
    return true;
  std::vector<Endings> endings;
  for (auto [automaton, index] : llvm::zip_equal(processes, chosen))
    endings.push_back(automaton.endings[index]);
  return llvm::any_of(llvm::seq(valuations->size()), [&](uint32_t valuation) {
    return canBeFinal(tabulator->frames, endings, (*valuations)[valuation], budget);
  });
}

} // namespace parley
