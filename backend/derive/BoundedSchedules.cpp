#include "backend/derive/BoundedSchedules.h"

#include "backend/automata/Effort.h"
#include "backend/automata/Minimize.h"
#include "backend/derive/Excerpts.h"

namespace parley {
namespace {

/// If its minimal automaton is far larger than the excerpt, the process may do anything instead.
Nfa guideFor(const Nfa &excerpt, Budget &budget) {
  constexpr size_t spareStates = 1'000;
  if (std::optional<Nfa> dfa = minimizeWithin(spareStates + 2 * excerpt.size(), excerpt, budget))
    return std::move(*dfa);
  std::vector<Move> alphabet = alphabetOf(excerpt);
  Nfa anything = allWords(wordOf(alphabet));
  for (auto [move, first] : llvm::zip_equal(anything.states[Nfa::initial].moves, alphabet))
    move.loc = first.loc;
  sortMoves(anything);
  return anything;
}

} // namespace

BoundedSchedules::BoundedSchedules(const Nfa &trace, uint32_t bound, const Vocabulary &vocabulary,
                                   Budget &budget, Acceptor *filter)
    : filter(filter), vocabulary(vocabulary), channels(bound) {
  Excerpts excerpts(trace, vocabulary);
  for (ProcessId process : excerpts.processes()) {
    placeOf[process] = automata.size();
    automata.push_back(guideFor(excerpts.of(process), budget));
  }
}

void BoundedSchedules::initial(llvm::SmallVectorImpl<State> &out) {
  llvm::SmallVector<State> firsts;
  if (filter)
    filter->initial(firsts);
  else
    firsts.push_back(0);
  for (State first : firsts) {
    llvm::SmallVector<uint32_t> words = {first, ChannelContents::empty};
    words.append(automata.size(), Nfa::initial);
    out.push_back(states.intern(words).id);
  }
}

void BoundedSchedules::follow(State state, size_t place, const Move &move,
                              llvm::SmallVectorImpl<State> &out) {
  Interner::Words before = states[state];
  Event event = vocabulary.events[EventId(move.letter)];
  if (!channels.allows(before[Contents], event, event.label.index))
    return;
  llvm::SmallVector<State> targets;
  if (filter)
    filter->step(before[Filter], move.letter, targets);
  else
    targets.push_back(before[Filter]);
  if (targets.empty())
    return;
  llvm::SmallVector<uint32_t> words(before);
  words[Contents] = channels.after(before[Contents], event, event.label.index);
  words[FirstProcess + place] = move.target;
  for (State target : targets) {
    words[Filter] = target;
    out.push_back(states.intern(words).id);
  }
}

void BoundedSchedules::moves(State state, llvm::SmallVectorImpl<Move> &out) {
  llvm::SmallVector<State> targets;
  for (auto [place, automaton] : llvm::enumerate(automata)) {
    for (const Move &move : automaton.states[states[state][FirstProcess + place]].moves) {
      targets.clear();
      follow(state, place, move, targets);
      for (State target : targets)
        out.push_back({move.letter, target, move.loc});
    }
  }
}

void BoundedSchedules::step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) {
  auto found = placeOf.find(vocabulary.events[EventId(letter)].process);
  if (found == placeOf.end())
    return;
  size_t place = found->second;
  for (const Move &move : movesOn(automata[place], states[state][FirstProcess + place], letter))
    follow(state, place, move, out);
}

bool BoundedSchedules::accepts(State state) {
  Interner::Words words = states[state];
  for (auto [automaton, local] : llvm::zip_equal(automata, words.drop_front(FirstProcess)))
    if (!automaton.states[local].accepting)
      return false;
  return words[Contents] == ChannelContents::empty && (!filter || filter->accepts(words[Filter]));
}

} // namespace parley
