#include "backend/derive/implement/Hoist.h"

#include "backend/automata/Basics.h"
#include "backend/derive/implement/Legs.h"
#include "backend/derive/implement/Splice.h"

#include "llvm/ADT/MapVector.h"

namespace parley::implement {
namespace {

class Hoister {
public:
  Hoister(const PlacedTrace &trace, Budget &budget, size_t workLimit)
      : trace(trace), budget(budget), workLimit(workLimit) {}

  std::optional<PlacedTrace> run() && {
    copyOpening();
    for (size_t next = 0; next < joints.size() && work <= workLimit; ++next) {
      auto [start, joint] = *(joints.begin() + next);
      result.automaton.states[joint].accepting = trace.automaton.states[start].accepting;
      Fan fan = fanFrom(start);
      for (auto [exit, end] : fan.exits)
        if (work += fan.paths.size(); work <= workLimit)
          addLeg(joint, fan.paths, exit, jointOf(end));
      if (fan.exits.size() > 1)
        result.choices.insert(joint);
    }
    return work <= workLimit ? std::optional(std::move(result)) : std::nullopt;
  }

private:
  /// The paths from one state to the ends of its legs, kept apart by the places that they pass.
  struct Fan {
    Nfa paths;
    /// A state of `paths`, and the end of a leg that it stands for.
    std::vector<std::pair<State, State>> exits;
  };

  Letter copyPlace(Letter place) {
    if (place == epsilon)
      return epsilon;
    result.events.push_back(trace.events[place]);
    return result.events.size() - 1;
  }

  /// Several processes may start by themselves, so no choice is moved before the first branching.
  void copyOpening() {
    State state = Nfa::initial;
    State copy = Nfa::initial;
    while (trace.automaton.states[state].moves.size() == 1) {
      const Move &move = trace.automaton.states[state].moves.front();
      State next = result.automaton.addState();
      result.automaton.addMove(std::exchange(copy, next), copyPlace(move.letter), next, move.loc);
      state = move.target;
    }
    joints[state] = copy;
  }

  State jointOf(State state) {
    auto [entry, isNew] = joints.try_emplace(state);
    return isNew ? entry->second = result.automaton.addState() : entry->second;
  }

  Fan fanFrom(State start) {
    Fan fan;
    // The places passed, in rising order, and last a state of the trace.
    Interner visits;
    visits.intern({start});
    for (State source = 0; source < visits.size() && work <= workLimit; ++source) {
      budget.check();
      State state = visits[source].back();
      if (source != Nfa::initial && endsLeg(trace, state)) {
        fan.exits.emplace_back(source, state);
        continue;
      }
      for (const Move &move : trace.automaton.states[state].moves) {
        llvm::SmallVector<uint32_t> words(visits[source].drop_back());
        if (move.letter != epsilon && !llvm::binary_search(words, move.letter))
          words.insert(llvm::lower_bound(words, move.letter), move.letter);
        words.push_back(move.target);
        work += words.size();
        State target = visits.intern(words).id;
        fan.paths.states.resize(visits.size());
        fan.paths.addMove(source, move.letter, target, move.loc);
      }
    }
    return fan;
  }

  /// Copies the paths that lead to `exit`, with places of their own.
  void addLeg(State source, Nfa paths, State exit, State target) {
    paths.states[exit].accepting = true;
    Nfa leg = trim(paths);
    llvm::DenseMap<Letter, Letter> places;
    for (Nfa::StateData &state : leg.states)
      for (Move &move : state.moves) {
        if (move.letter == epsilon)
          continue;
        auto [entry, isNew] = places.try_emplace(move.letter);
        if (isNew)
          entry->second = copyPlace(move.letter);
        move.letter = entry->second;
      }
    splice(result.automaton, source, leg, target);
  }

  const PlacedTrace &trace;
  Budget &budget;
  size_t workLimit;
  size_t work = 0;
  /// By the states at which legs begin or end: those of the result.
  llvm::MapVector<State, State> joints;
  PlacedTrace result;
};

} // namespace

std::optional<PlacedTrace> hoistChoices(const PlacedTrace &trace, Budget &budget,
                                        size_t workLimit) {
  return Hoister(trace, budget, workLimit).run();
}

} // namespace parley::implement
