// The conjuncts of a formula that only one process's events bear on. As claims they have several
// spellings for one meaning, and those multiply with the processes. As minimal automata they are a
// system, and all that serves the scenarios of a system serves them too.

#pragma once

#include "backend/logic/claims/Progression.h"

#include <map>

namespace parley {

struct LocalClaims {
  /// Minimal and over event indexes, for each process that has a beat or is the peer of one.
  std::map<ProcessId, Nfa> automata;
  /// What the automata leave out.
  logic::Bdd rest = logic::bddTrue;
};

/// The automata and the rest together accept the schedules of which all the conjuncts are true.
LocalClaims separateLocalClaims(llvm::ArrayRef<logic::Bdd> conjuncts, logic::Claims &claims,
                                logic::Progression &progression, Budget &budget);

} // namespace parley
