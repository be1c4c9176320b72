#include "backend/logic/patterns/Interleavings.h"

#include "backend/automata/NfaAcceptor.h"
#include "backend/automata/Search.h"
#include "backend/derive/BoundedSchedules.h"
#include "backend/graphs/Residuals.h"
#include "backend/logic/Schedules.h"
#include "backend/replay/Scenario.h"
#include "ir/pattern/Spell.h"
#include "ir/support/Interner.h"

namespace parley::logic {
namespace {

/// The pattern as an automaton over the events of `model`.
Nfa overEvents(const Pattern &pattern, const Nfa &model, const Vocabulary &vocabulary,
               Budget &budget) {
  llvm::BitVector events = eventsOf(model, vocabulary);
  Nfa automaton = toNfa(pattern);
  for (Nfa::StateData &state : automaton.states) {
    for (Move move : std::exchange(state.moves, {})) {
      budget.check();
      if (move.letter == epsilon) {
        state.moves.push_back(move);
        continue;
      }
      for (Letter event : events.set_bits())
        if (pattern.classes[move.letter].matches(EventId(event), vocabulary))
          state.moves.push_back({event, move.target, {}});
    }
  }
  return automaton;
}

/// The words of `trace` that have no other events.
Nfa keepOnly(const llvm::BitVector &events, Nfa trace) {
  for (Nfa::StateData &state : trace.states)
    llvm::erase_if(state.moves,
                   [&](Move move) { return move.letter != epsilon && !events.test(move.letter); });
  return trim(trace);
}

/// Accepts the words in which each process has the events that it has in one run.
class SameScenario final : public Acceptor {
public:
  SameScenario(const Witness &run, const Vocabulary &vocabulary)
      : run(run), vocabulary(vocabulary), stepsOf(vocabulary.processes.size()) {
    for (auto [index, step] : llvm::enumerate(run.steps))
      stepsOf[vocabulary.events[step.event].process.index].push_back(index);
    progress.intern(std::vector<uint32_t>(stepsOf.size()));
  }

  void initial(llvm::SmallVectorImpl<State> &out) override { out.push_back(0); }

  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override {
    if (!nextStep(state, letter))
      return;
    std::vector<uint32_t> counts = progress[state];
    ++counts[vocabulary.events[EventId(letter)].process.index];
    out.push_back(progress.intern(counts).id);
  }

  bool accepts(State state) override {
    return llvm::sum_of(progress[state], size_t(0)) == run.steps.size();
  }

  /// The step of the run that the event is.
  std::optional<size_t> nextStep(State state, Letter letter) const {
    uint32_t process = vocabulary.events[EventId(letter)].process.index;
    uint32_t done = progress[state][process];
    if (done == stepsOf[process].size() || run.steps[stepsOf[process][done]].event.index != letter)
      return std::nullopt;
    return stepsOf[process][done];
  }

private:
  const Witness &run;
  const Vocabulary &vocabulary;
  std::vector<std::vector<size_t>> stepsOf;
  /// By process: how many of its steps have been read.
  Interner progress;
};

/// Points each step at the text that it comes from.
void locate(Witness &schedule, const Nfa &trace, const Vocabulary &vocabulary, Budget &budget) {
  SameScenario scenario(schedule, vocabulary);
  std::optional<Path> path = findCommonWord(trace, scenario, budget);
  confirmReplay(path.has_value());
  llvm::SmallVector<State> states;
  scenario.initial(states);
  for (Move move : *path) {
    if (move.letter == epsilon)
      continue;
    schedule.steps[*scenario.nextStep(states.back(), move.letter)].loc = move.loc;
    scenario.step(states.back(), move.letter, states);
  }
}

} // namespace

std::optional<Witness> findMatchingWord(const Nfa &runs, const Pattern &pattern,
                                        const Vocabulary &vocabulary, Budget &budget) {
  NfaAcceptor matcher(overEvents(pattern, runs, vocabulary, budget));
  if (std::optional<Path> path = findCommonWord(runs, matcher, budget))
    return witnessOf(*path);
  return std::nullopt;
}

std::optional<Witness> findMatchingSchedule(const Nfa &trace, bool isCooperative, uint32_t bound,
                                            const Pattern &pattern, const Vocabulary &vocabulary,
                                            Budget &budget) {
  constexpr size_t mostGaps = 5;
  Nfa matches = trim(overEvents(pattern, trace, vocabulary, budget));
  // What keeps the graph from being cooperative may lie in scenarios that cannot match.
  Nfa candidates = keepOnly(eventsOf(matches, vocabulary), trace);
  if (isEmptyWhenTrimmed(candidates))
    return std::nullopt;
  // What no process could do by itself is ruled out in any graph.
  if (!isCooperative) {
    BoundedSchedules projected(candidates, bound, vocabulary, budget);
    if (!findCommonWord(matches, projected, budget))
      return std::nullopt;
  }
  // Few gaps are enough for most matches, and cost far less.
  for (size_t gaps = 1; isCooperative || gaps <= mostGaps; gaps += 1 + gaps / 4) {
    Residuals residuals(candidates, vocabulary, budget, gaps);
    BoundedSchedules schedules(candidates, bound, vocabulary, budget, &residuals);
    if (std::optional<Path> path = findCommonWord(matches, schedules, budget)) {
      Witness witness = witnessOf(*path);
      locate(witness, trace, vocabulary, budget);
      return witness;
    }
    if (!residuals.lostWords())
      return std::nullopt;
  }
  throw Undecided("the graph is not cooperative and the pattern repeats more than a class; no "
                  "schedule matches in which processes stay close together");
}

bool matchAndRemark(const Pattern &pattern, Witness &witness, const Vocabulary &vocabulary,
                    Budget &budget) {
  // The product of the steps and the pattern. A letter is the class, if it deserves a remark.
  const Letter plain = pattern.classes.size();
  Nfa automaton = toNfa(pattern);
  Nfa product;
  Interner pairs;
  pairs.intern({0, Nfa::initial});
  for (State pair = 0; pair < product.size(); ++pair) {
    budget.check();
    uint32_t done = pairs[pair][0];
    State state = pairs[pair][1];
    bool atEnd = done == witness.steps.size();
    product.states[pair].accepting = atEnd && automaton.states[state].accepting;
    for (Move move : automaton.states[state].moves) {
      bool reads = move.letter != epsilon;
      if (reads &&
          (atEnd || !pattern.classes[move.letter].matches(witness.steps[done].event, vocabulary)))
        continue;
      auto [target, isNew] = pairs.intern({done + reads, move.target});
      if (isNew)
        product.addState();
      bool isPlain = reads && (move.target == state || pattern.classes[move.letter].isAny());
      product.addMove(pair, isPlain ? plain : move.letter, target);
    }
  }

  std::optional<Path> path = shortestAccepted(product);
  if (!path)
    return false;
  for (auto [step, letter] : llvm::zip(witness.steps, wordOf(*path)))
    if (letter != plain)
      step.remark = "matches " + spell(pattern.classes[letter], vocabulary);
  return true;
}

} // namespace parley::logic
