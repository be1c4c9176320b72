#include "backend/networks/products/Closure.h"

#include "backend/automata/Product.h"
#include "backend/networks/products/Cover.h"
#include "backend/networks/products/Walker.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace parley::networks {
namespace {

/// The shuffle of lemma 4 and proposition 4, with each recursive call as a state: a state of
/// `rest`, and the atom's letters that can cross all that `rest` has read so far.
Dfa shuffle(const Atom &atom, const Dfa &rest, const Swaps &swaps, Effort &effort) {
  using Call = std::pair<State, LetterSet>;
  std::vector<Call> calls;
  llvm::DenseMap<Call, State> numbers;
  Nfa result;
  result.states.clear();
  // A lone letter that has been placed leaves no letters.
  auto stateFor = [&](State state, const LetterSet &letters) {
    effort.spend(1);
    auto [entry, isNew] = numbers.try_emplace({state, letters}, calls.size());
    if (isNew) {
      calls.emplace_back(state, letters);
      result.addState(rest.states[state].accepting && (atom.starred || letters.none()));
    }
    return entry->second;
  };
  stateFor(Nfa::initial, atom.letters);
  for (State source = 0; source < calls.size(); ++source) {
    auto [state, letters] = Call(calls[source]);
    State placed = atom.starred ? source : stateFor(state, LetterSet(letters.size()));
    for (Letter letter : letters.set_bits())
      result.addMove(source, letter, placed);
    for (const Move &move : rest.states[state].moves) {
      LetterSet crossed = letters & swaps.crossing[move.letter];
      if (atom.starred || letters.none() || crossed.any())
        result.addMove(source, move.letter, stateFor(move.target, crossed));
    }
  }
  return effort.minimize(result);
}

/// Adds the closure of each product, by lemma 2, to a set that is closed already.
void addClosures(Dfa &closed, const Apc &pattern, const Swaps &swaps, Effort &effort) {
  for (const Product &product : pattern.products()) {
    if (!effort.missingWord(toNfa(product), closed))
      continue;
    Dfa closure = toNfa(Product());
    for (const Atom &atom : llvm::reverse(product))
      closure = shuffle(atom, closure, swaps, effort);
    closed = effort.unite(closed, closure);
  }
}

/// The words that are in `set` once their first letter is put last, and the empty word.
Nfa turningInto(const Dfa &set, Effort &effort) {
  llvm::MapVector<Letter, std::vector<State>> endingWith;
  for (auto [state, data] : llvm::enumerate(set.states))
    for (const Move &move : data.moves)
      if (set.states[move.target].accepting)
        endingWith[move.letter].push_back(state);
  effort.spend(endingWith.size() * moveCount(set));
  Nfa result = toNfa(Product());
  for (const auto &[letter, lastStates] : endingWith) {
    State copy = appendStates(result, set);
    result.addMove(Nfa::initial, letter, copy);
    for (Nfa::StateData &state : llvm::drop_begin(result.states, copy))
      state.accepting = false;
    for (State state : lastStates)
      result.states[copy + state].accepting = true;
  }
  return result;
}

/// Moves the atom from the back to the front, in all the products of the set that end in it. What
/// stands before it is closed, like the set itself, so by lemma 1 one shuffle closes the result.
void turnAtom(Dfa &closed, const Atom &atom, const Swaps &swaps, Effort &effort) {
  Walker walker(closed, effort);
  Dfa before = closed;
  for (State state : walker.accepting())
    before.states[state].accepting = false;
  for (State state : walker.before(atom, walker.accepting()))
    before.states[state].accepting = true;
  closed = effort.unite(closed, shuffle(atom, effort.minimize(before), swaps, effort));
}

/// What one swap of the first two letters makes of the words.
Nfa swappedAtFront(const Dfa &set, const Swaps &swaps) {
  Nfa result;
  State copy = appendStates(result, set);
  for (const Move &first : set.states[Nfa::initial].moves) {
    for (const Move &second : set.states[first.target].moves) {
      if (!swaps.allows(first.letter, second.letter))
        continue;
      State between = result.addState();
      result.addMove(Nfa::initial, second.letter, between);
      result.addMove(between, first.letter, copy + second.target);
    }
  }
  return result;
}

/// Rotates the whole set, and adds the closure of a product in which a swap still leads outside.
/// Often one or two products are enough. But a rotation can be exponential, and this may not end.
Dfa closeByRotating(Dfa closed, const Swaps &swaps, Effort &effort) {
  while (true) {
    Dfa rotated = effort.rotate(closed);
    // Any place in a word is the front of one of its rotations.
    std::optional<Word> word = effort.missingWord(swappedAtFront(rotated, swaps), rotated);
    if (!word)
      return rotated;
    std::swap((*word)[0], (*word)[1]);
    Product product = productAround(*word, rotated, swaps.crossing.size(), effort);
    addClosures(closed, Apc(product), swaps, effort);
  }
}

/// About what it costs to close each rotation of each product on a line.
uint64_t costOfAllRotations(const Apc &pattern, const Dfa &closedOnLine) {
  constexpr uint64_t overheadOfShuffle = 20;
  uint64_t shuffles = 0;
  for (const Product &product : pattern.products())
    shuffles += product.size() * product.size();
  return shuffles * (overheadOfShuffle + moveCount(closedOnLine));
}

} // namespace

Dfa closeOnLine(const Apc &pattern, const Swaps &swaps, Effort &effort) {
  Dfa closed;
  addClosures(closed, pattern, swaps, effort);
  return closed;
}

Dfa closeOnRing(const Apc &pattern, const Swaps &swaps, Effort &effort) {
  Dfa closed = closeOnLine(pattern, swaps, effort);
  uint64_t allowance = costOfAllRotations(pattern, closed);
  effort.spend(allowance);
  std::optional<Dfa> rotated = withinEffort(effort.budget, allowance, [&](Effort &little) {
    return std::optional(closeByRotating(closed, swaps, little));
  });
  if (rotated)
    return std::move(*rotated);

  // A round that rotates every product costs much, and it is nearly always enough to rotate one
  // that shows a gap. But only the full rounds are sure to end, by theorem 6.
  constexpr size_t roundsPerFullOne = 1000;
  size_t letterCount = swaps.crossing.size();
  addClosures(closed, pattern.rotations(effort), swaps, effort);
  for (size_t round = 1;; ++round) {
    std::optional<Word> word = effort.missingWord(closed, turningInto(closed, effort));
    if (!word)
      return closed;
    Apc part = round % roundsPerFullOne == 0
                   ? allProducts(closed, letterCount, effort)
                   : Apc(productAround(*word, closed, letterCount, effort));
    for (const Product &product : part.products())
      for (const Atom &atom : llvm::reverse(product))
        turnAtom(closed, atom, swaps, effort);
  }
}

} // namespace parley::networks
