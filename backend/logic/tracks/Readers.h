// The automata of atoms, connectives and quantifiers. Each `Tracks` here is one variable.

#pragma once

#include "backend/logic/tracks/Exploration.h"
#include "backend/logic/tracks/Leads.h"
#include "ir/logic/Formula.h"

namespace parley::logic {

std::unique_ptr<TrackReader> readTruth();
std::unique_ptr<TrackReader> readClass(Tracks x, const BeatSet &beats);
/// For `InSet`, `Equal`, `Message` or `Next`.
std::unique_ptr<TrackReader> readRelation(Subformula::Kind kind, Tracks x, Tracks y,
                                          llvm::ArrayRef<Beat> beats);
/// For `Before` or `AtMost`.
std::unique_ptr<TrackReader> readCausality(Subformula::Kind kind, Tracks x, Tracks y,
                                           llvm::ArrayRef<Beat> beats, const Influence &influence);

/// An automaton or its complement.
struct SignedAutomaton {
  const TrackAutomaton &automaton;
  bool positive;

  State initial() const { return withSign(automaton.initial); }
  State next(State state, Reading reading) const {
    return TrackAutomaton::isSettled(state) ? state : withSign(automaton.next(state, reading));
  }
  bool accepts(State state) const { return automaton.accepts(withSign(state)) == positive; }

private:
  State withSign(State state) const {
    return TrackAutomaton::isSettled(state) && !positive ? TrackAutomaton::yes - state : state;
  }
};

/// For `And` or `Iff`.
std::unique_ptr<TrackReader> readConnective(Subformula::Kind kind, SignedAutomaton left,
                                            SignedAutomaton right);
std::unique_ptr<TrackReader> readExists(FreeTracks variable, SignedAutomaton body);

} // namespace parley::logic
