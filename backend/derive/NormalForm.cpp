#include "backend/derive/NormalForm.h"

#include "backend/automata/Basics.h"
#include "backend/automata/Minimize.h"
#include "ir/support/Sorted.h"

#include <algorithm>

namespace parley {
namespace {

/// The subset construction, in which a state also has the letters that are asleep: those that
/// could have come earlier and made the word smaller.
class SleepSetSearch {
public:
  /// With `LeastOfArrows`, a send stands for its receive too.
  enum class Keeps : uint8_t { All, Least, LeastOfArrows };

  SleepSetSearch(ScheduleSpace &space, Keeps keeps, const Vocabulary &vocabulary, Budget &budget)
      : space(space), keeps(keeps), vocabulary(vocabulary), budget(budget) {}

  /// Gives nothing once there are more than `stateLimit` states.
  std::optional<Nfa> run(size_t stateLimit = SIZE_MAX) && {
    Members first;
    space.initial(first);
    dfa.states.clear();
    if (!stateFor(first, {}))
      return Nfa();
    for (State state = 0; state < dfa.size(); ++state) {
      if (visited > stateLimit)
        return std::nullopt;
      expand(state);
    }
    return minimize(trim(dfa), budget);
  }

private:
  using Members = llvm::SmallVector<State, 4>;
  using Letters = llvm::SmallVector<Letter, 8>;

  const Event &eventOf(Letter letter) const { return vocabulary.events[EventId(letter)]; }

  /// The targets of the space's moves count too. Where many processes can move they are nearly all
  /// the work, though most are asleep or dead ends.
  void countStates(size_t count) {
    visited += count;
    budget.addStates(count);
  }

  /// Sorted by letter.
  llvm::ArrayRef<Move> movesOf(State member) {
    if (member >= knownMoves.size())
      knownMoves.resize(member + 1);
    if (!knownMoves[member]) {
      llvm::SmallVector<Move, 16> moves;
      space.moves(member, moves);
      countStates(moves.size());
      std::ranges::sort(moves, {}, [](Move move) { return std::pair(move.letter, move.target); });
      knownMoves[member] = llvm::ArrayRef(moves).copy(arena);
    }
    return *knownMoves[member];
  }

  /// Any fixed order would do. This one receives each message as soon as it can, and prefers the
  /// events that the search met later. So one round of a protocol ends before the next begins,
  /// which keeps the channels short and the automaton small.
  bool precedes(Letter left, Letter right) const {
    auto key = [&](Letter letter) {
      return std::tuple(!eventOf(letter).isReceive(), ~firstMetAt.at(letter),
                        eventOf(letter).process);
    };
    return key(left) < key(right);
  }

  /// `asleep` is sorted. Gives nothing for a dead end.
  std::optional<State> stateFor(llvm::ArrayRef<State> reached, Letters asleep) {
    Members members;
    for (State state : reached)
      if (std::optional<State> member = space.narrow(state, asleep))
        members.push_back(*member);
    sortAndDropRepeats(members);
    if (members.empty())
      return std::nullopt;
    llvm::erase_if(asleep, [&](Letter letter) {
      return llvm::none_of(members, [&](State member) {
        return std::ranges::binary_search(movesOf(member), letter, {}, &Move::letter);
      });
    });
    auto [state, isNew] = states.intern({sets.intern(members).id, sets.intern(asleep).id});
    if (isNew)
      dfa.addState(llvm::any_of(members, [&](State member) { return space.accepts(member); }));
    return state;
  }

  bool areIndependent(const Event &left, const Event &right) const {
    if (keeps != Keeps::LeastOfArrows)
      return left.process != right.process;
    auto involvesRight = [&](ProcessId process) {
      return process && (process == right.process || process == right.peer);
    };
    return !involvesRight(left.process) && !involvesRight(left.peer);
  }

  Letters asleepAfter(Letter taken, llvm::ArrayRef<Letter> enabled, Interner::Words asleep) const {
    Letters after;
    if (keeps == Keeps::All)
      return after;
    for (Letter other : enabled)
      if (areIndependent(eventOf(other), eventOf(taken)) &&
          (precedes(other, taken) || std::ranges::binary_search(asleep, other)))
        after.push_back(other);
    return after;
  }

  void expand(State state) {
    countStates(1);
    Interner::Words asleep = sets[states[state][1]];
    llvm::SmallVector<Move, 16> moves;
    for (State member : sets[states[state][0]])
      llvm::append_range(moves, movesOf(member));
    std::ranges::stable_sort(moves, {}, &Move::letter);
    Letters enabled(llvm::map_range(moves, [](Move move) { return move.letter; }));
    enabled.erase(llvm::unique(enabled), enabled.end());
    for (Letter letter : enabled)
      firstMetAt.try_emplace(letter, state);

    for (Letter letter : enabled) {
      if (std::ranges::binary_search(asleep, letter))
        continue;
      auto taken = std::ranges::equal_range(moves, letter, {}, &Move::letter);
      Members targets(llvm::map_range(taken, [](Move move) { return move.target; }));
      if (std::optional<State> target = stateFor(targets, asleepAfter(letter, enabled, asleep)))
        dfa.addMove(state, letter, *target, taken.front().loc);
    }
  }

  ScheduleSpace &space;
  Keeps keeps;
  const Vocabulary &vocabulary;
  Budget &budget;
  size_t visited = 0;
  Nfa dfa;
  /// Of members, and of letters.
  Interner sets;
  /// The set of members and the set of letters that are asleep.
  Interner states;
  llvm::DenseMap<Letter, State> firstMetAt;
  llvm::BumpPtrAllocator arena;
  std::vector<std::optional<llvm::ArrayRef<Move>>> knownMoves;
};

/// The schedules in which each message is received at once. A send stands for both its ends.
class ArrowSchedules final : public ScheduleSpace {
public:
  ArrowSchedules(ScheduleSpace &space, const Vocabulary &vocabulary)
      : space(space), vocabulary(vocabulary) {}

  void initial(llvm::SmallVectorImpl<State> &out) override { space.initial(out); }
  bool accepts(State state) override { return space.accepts(state); }

  void moves(State state, llvm::SmallVectorImpl<Move> &out) override {
    for (const Move &move : movesOf(state)) {
      if (vocabulary.events[EventId(move.letter)].isAction()) {
        out.push_back(move);
        continue;
      }
      // There is just this one message to receive.
      for (const Move &next : movesOf(move.target)) {
        if (vocabulary.events[EventId(next.letter)].isReceive()) {
          out.push_back({move.letter, next.target, move.loc});
          receiveOf.try_emplace(move.letter, next);
        }
      }
    }
  }

  Nfa withReceives(const Nfa &arrows) const {
    Nfa nfa = arrows;
    for (State state = 0; state < arrows.size(); ++state) {
      for (auto [index, move] : llvm::enumerate(arrows.states[state].moves)) {
        if (auto receive = receiveOf.find(move.letter); receive != receiveOf.end()) {
          State between = nfa.addState();
          nfa.states[state].moves[index].target = between;
          nfa.addMove(between, receive->second.letter, move.target, receive->second.loc);
        }
      }
    }
    return nfa;
  }

private:
  llvm::SmallVector<Move, 16> movesOf(State state) {
    llvm::SmallVector<Move, 16> moves;
    space.moves(state, moves);
    return moves;
  }

  ScheduleSpace &space;
  const Vocabulary &vocabulary;
  llvm::DenseMap<Letter, Move> receiveOf;
};

} // namespace

std::optional<Nfa> synchronousSchedules(ScheduleSpace &space, size_t stateLimit,
                                        const Vocabulary &vocabulary, Budget &budget) {
  ArrowSchedules arrows(space, vocabulary);
  std::optional<Nfa> least =
      SleepSetSearch(arrows, SleepSetSearch::Keeps::LeastOfArrows, vocabulary, budget)
          .run(stateLimit);
  if (!least)
    return std::nullopt;
  return minimize(arrows.withReceives(*least), budget);
}

Nfa normalSchedules(ScheduleSpace &space, const Vocabulary &vocabulary, Budget &budget) {
  return *normalSchedules(space, SIZE_MAX, vocabulary, budget);
}

std::optional<Nfa> normalSchedules(ScheduleSpace &space, size_t stateLimit,
                                   const Vocabulary &vocabulary, Budget &budget) {
  return SleepSetSearch(space, SleepSetSearch::Keeps::Least, vocabulary, budget).run(stateLimit);
}

Nfa allSchedules(ScheduleSpace &space, const Vocabulary &vocabulary, Budget &budget) {
  return *SleepSetSearch(space, SleepSetSearch::Keeps::All, vocabulary, budget).run();
}

} // namespace parley
