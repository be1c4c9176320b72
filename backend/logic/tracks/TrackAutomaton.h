// The minimal automaton of a subformula, relative to a model (Buechi, "Weak Second-Order Arithmetic
// and Finite Automata"). It reads a word of the model with one track for each free variable, whose
// bit says whether the variable is, or holds, the event being read.
//
// Only the words of the model count, and only tracks that mark each event variable once. So a state
// knows its place in the model and the variables that are still to come, and is merged with all
// that agree with it on such words.

#pragma once

#include "backend/automata/Effort.h"

namespace parley::logic {

/// A set of variables, each numbered by the depth of its quantifier.
using Tracks = uint32_t;
constexpr unsigned trackLimit = 32;

/// The free variables of a subformula.
struct FreeTracks {
  Tracks all = 0;
  /// Those that stand for one event.
  Tracks events = 0;

  friend FreeTracks operator|(FreeTracks left, FreeTracks right) {
    return {left.all | right.all, left.events | right.events};
  }
  FreeTracks without(Tracks tracks) const { return {all & ~tracks, events & ~tracks}; }
};

/// One move of the model, with the variables that are at its event.
struct Reading {
  Letter letter;
  State target;
  /// The move's index among those of its place.
  uint32_t way;
  Tracks here;
};

/// Where a word has got to in the model.
struct Position {
  State place;
  /// The sets, and the event variables that are still to come.
  FreeTracks open;

  bool canEnd(const Dfa &model) const { return model.states[place].accepting && open.events == 0; }
  size_t countReadings(const Dfa &model) const;
  /// Goes by way, and then by rising tracks. Charges one step for each.
  void forEachReading(const Dfa &model, Effort &effort,
                      llvm::function_ref<void(Reading, Position next)> visit) const;
};

class TrackAutomaton {
public:
  /// The two states in which the truth is settled, at any position.
  static constexpr State no = 0;
  static constexpr State yes = 1;
  static bool isSettled(State state) { return state <= yes; }

  State initial = no;
  /// The reading may have further tracks.
  State next(State state, Reading reading) const;
  /// For a position at which the word can end.
  bool accepts(State state) const { return rows[state].accepting; }

private:
  friend class Exploration;

  struct Row {
    bool accepting = false;
    Tracks open = 0;
    /// In `targets`, which has an entry for each reading, in the order of `forEachReading`.
    size_t begin = 0;
  };

  std::vector<Row> rows = {{false}, {true}};
  std::vector<State> targets;
};

} // namespace parley::logic
