#include "backend/automata/Determinize.h"

#include "backend/automata/Basics.h"
#include "backend/automata/NfaAcceptor.h"
#include "ir/support/Interner.h"

#include <algorithm>

namespace parley {

Nfa determinize(Nfa nfa, Budget &budget) {
  return *determinizeWithin(SIZE_MAX, std::move(nfa), budget);
}

std::optional<Nfa> determinizeWithin(size_t stateLimit, Nfa nfa, Budget &budget) {
  auto fits = [&](size_t states, size_t /*moves*/) { return states <= stateLimit; };
  return determinizeWhile(fits, std::move(nfa), budget);
}

std::optional<Nfa> determinizeWhile(llvm::function_ref<bool(size_t states, size_t moves)> goesOn,
                                    Nfa nfa, Budget &budget) {
  NfaAcceptor source(std::move(nfa));
  Interner subsets;
  Nfa dfa;
  dfa.states.clear();

  llvm::SmallVector<State> closed;
  auto stateFor = [&](llvm::ArrayRef<State> targets) -> std::optional<State> {
    budget.check();
    closed.clear();
    source.close(targets, closed);
    if (closed.empty())
      return std::nullopt;
    std::ranges::sort(closed);
    auto [id, isNew] = subsets.intern(closed);
    if (isNew)
      dfa.addState(llvm::any_of(closed, [&](State state) { return source.accepts(state); }));
    return id;
  };
  if (!stateFor(Nfa::initial))
    return Nfa();

  std::vector<Move> moves;
  std::vector<State> targets;
  for (State state = 0; state < dfa.size(); ++state) {
    budget.addStates();
    moves.clear();
    for (State member : subsets[state])
      llvm::append_range(moves, source.letterMoves(member));
    if (!goesOn(dfa.size(), moves.size()))
      return std::nullopt;
    if (subsets[state].size() > 1)
      std::ranges::sort(moves, {},
                        [](const Move &move) { return uint64_t(move.letter) << 32 | move.target; });
    for (auto move = moves.begin(); move != moves.end();) {
      Move first = *move;
      for (targets.clear(); move != moves.end() && move->letter == first.letter; ++move)
        targets.push_back(move->target);
      if (std::optional<State> target = stateFor(targets))
        dfa.addMove(state, first.letter, *target, first.loc);
    }
  }
  return dfa;
}

Nfa complement(const Nfa &dfa, size_t letterCount, Budget &budget) {
  budget.reserve((dfa.size() + 1) * letterCount * sizeof(Move));
  State sink = dfa.size();
  Nfa result;
  result.states.resize(dfa.size() + 1, {{}, true});
  for (State state = 0; state <= sink; ++state) {
    budget.check();
    for (Letter letter = 0; letter < letterCount; ++letter)
      result.addMove(state, letter, sink);
    if (state == sink)
      continue;
    result.states[state].accepting = !dfa.states[state].accepting;
    for (const Move &move : dfa.states[state].moves)
      result.states[state].moves[move.letter] = move;
  }
  return result;
}

} // namespace parley
