// The moves of the automaton of Claims.h: what must be true of the rest of a schedule once one more
// event is read. These are derivatives (Brzozowski, "Derivatives of Regular Expressions") of
// formulas, and stand in for the automata of Genest, Kuske and Muscholl, proposition 4.2.
//
// `x < y` becomes a disjunction over the processes and queued messages that know of x. Each is a
// claim of its own, so that sets of them can subsume one another rather than multiply.

#pragma once

#include "backend/logic/claims/StandIns.h"

namespace parley::logic {

class Progression {
public:
  /// The claims of the first state must all be there.
  explicit Progression(Claims &claims) : claims(claims), bdds(claims.bdds), standIns(claims) {}

  /// A function of the bits of the free variables, and of claims.
  Bdd read(Bdd state, Letter letter);
  /// No other letter changes what the state means, unless a free variable is its event.
  BeatSet lettersBearingOn(Bdd state);

private:
  Bdd claimAfter(Bdd self, Letter letter);
  Bdd atomAfter(const Claim &claim, Bdd self, Letter letter);
  Bdd pairAfter(const Claim &claim, Bdd self, const Beat &beat);
  Bdd queuedAfter(const Claim &claim, Bdd self, const Beat &beat);
  Bdd quantify(const Claim &quantifier, Bdd body);
  Bdd quantifyBit(const Claim &quantifier, Bdds::Node top);
  BeatSet lettersBearingOn(const Claim &claim);
  /// The letters that the event which a claim `Exists` binds can have.
  BeatSet candidatesFor(const Claim &quantifier);

  /// These say that `cause.y` is causally after something.
  Bdd above(const Claim &cause, ProcessId process);
  Bdd aboveEvent(const Claim &cause, const Beat &beat);
  /// `then` if the variable is the event being read.
  Bdd ifHere(Level level, Bdd then, Bdd otherwise) {
    return bdds.ifThenElse(bdds.variable(level), then, otherwise);
  }

  Claims &claims;
  Bdds &bdds;
  StandIns standIns;
  llvm::DenseMap<std::pair<Bdd, Letter>, Bdd> moves;
  llvm::DenseMap<std::tuple<unsigned, Level, Bdd>, Bdd> quantified;
  llvm::DenseMap<ClaimId, BeatSet> bearings;
};

} // namespace parley::logic
