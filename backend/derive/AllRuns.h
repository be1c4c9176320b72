// The whole automaton of a system's runs, for those that derive something from it.

#pragma once

#include "backend/systems/Runs.h"

namespace parley {

struct AllRuns {
  std::optional<Nfa> automaton;
  /// If there is no automaton.
  std::string whyNot;
};

inline AllRuns findAllRuns(ObjectId system, Runs runs, const Query &query, const Caps &caps = {}) {
  AllRuns all;
  auto keep = [&](const RunAutomaton &found) {
    if (found.exact)
      all.automaton = found.nfa;
    return Outcome::unknown("");
  };
  all.whyNot = examineRuns(system, runs, query, keep, caps).message;
  return all;
}

} // namespace parley
