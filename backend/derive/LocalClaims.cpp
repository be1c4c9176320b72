#include "backend/derive/LocalClaims.h"

#include "backend/automata/Minimize.h"

#include "llvm/ADT/MapVector.h"

namespace parley {
namespace {

class ClaimSeparator {
public:
  using Bdd = logic::Bdd;

  ClaimSeparator(logic::Claims &claims, logic::Progression &progression, Budget &budget)
      : claims(claims), bdds(claims.bdds), beats(claims.schedules.beats), progression(progression),
        budget(budget) {
    for (auto [letter, beat] : llvm::enumerate(beats)) {
      lettersOf[beat.event.process].push_back(letter);
      if (beat.event.peer)
        lettersOf.try_emplace(beat.event.peer);
    }
  }

  LocalClaims run(llvm::ArrayRef<Bdd> conjuncts) {
    LocalClaims result;
    std::map<ProcessId, Bdd> own;
    for (Bdd conjunct : conjuncts) {
      for (Bdd factor : factorsOf(conjunct)) {
        ProcessId process = firstToChange(factor);
        // What no event changes is as true now as at the end.
        if (!process)
          factor = logic::bddOf(claims.holdsAtEnd(factor));
        bool isLocal = process && automatonOf(factor, process);
        Bdd &group = isLocal ? own.try_emplace(process, logic::bddTrue).first->second : result.rest;
        group = bdds.both(group, factor);
      }
    }
    for (ProcessId process : llvm::make_first_range(lettersOf)) {
      Bdd group = own.try_emplace(process, logic::bddTrue).first->second;
      std::optional<Nfa> automaton = automatonOf(group, process);
      if (!automaton) {
        result.rest = bdds.both(result.rest, group);
        automaton = automatonOf(logic::bddTrue, process);
      }
      result.automata[process] = minimize(*automaton, budget);
    }
    return result;
  }

private:
  llvm::SmallVector<Bdd> factorsOf(Bdd conjunct) {
    std::optional<logic::Cube> cube = bdds.asCube(conjunct);
    if (!cube)
      return {conjunct};
    llvm::SmallVector<Bdd> factors;
    for (logic::Literal literal : *cube)
      factors.push_back(bdds.conjunction(literal));
    return factors;
  }

  ProcessId firstToChange(Bdd claim) {
    logic::BeatSet letters = progression.lettersBearingOn(claim);
    for (Letter letter : letters.set_bits())
      if (progression.read(claim, letter) != claim)
        return beats[letter].event.process;
    return {};
  }

  /// Whether only the process's events change the state. A claim that follows a message is not
  /// local, as its receiver changes it, so it does not matter here what the channels hold.
  bool isLocal(Bdd state, ProcessId process) {
    logic::BeatSet letters = progression.lettersBearingOn(state);
    return llvm::all_of(letters.set_bits(), [&](Letter letter) {
      return beats[letter].event.process == process || progression.read(state, letter) == state;
    });
  }

  /// Gives nothing if the claim is not local, or has very many states.
  std::optional<Nfa> automatonOf(Bdd claim, ProcessId process) {
    constexpr size_t stateLimit = 2'000;
    Nfa automaton;
    llvm::MapVector<Bdd, State> states;
    states[claim] = Nfa::initial;
    for (State source = 0; source < states.size(); ++source) {
      budget.addStates();
      Bdd state = (states.begin() + source)->first;
      if (states.size() > stateLimit || !isLocal(state, process))
        return std::nullopt;
      automaton.states[source].accepting = claims.holdsAtEnd(state);
      for (Letter letter : lettersOf[process]) {
        State target =
            states.try_emplace(progression.read(state, letter), states.size()).first->second;
        automaton.states.resize(states.size());
        automaton.addMove(source, beats[letter].id.index, target);
      }
    }
    return automaton;
  }

  logic::Claims &claims;
  logic::Bdds &bdds;
  llvm::ArrayRef<logic::Beat> beats;
  logic::Progression &progression;
  Budget &budget;
  std::map<ProcessId, std::vector<Letter>> lettersOf;
};

} // namespace

LocalClaims separateLocalClaims(llvm::ArrayRef<logic::Bdd> conjuncts, logic::Claims &claims,
                                logic::Progression &progression, Budget &budget) {
  return ClaimSeparator(claims, progression, budget).run(conjuncts);
}

} // namespace parley
