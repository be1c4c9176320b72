// Runs the searches behind one check. Where channels, threads or calls may grow without end, it
// searches under ever wider limits. A search that no limit held up is a proof for all of them.

#pragma once

#include "backend/systems/greedy/Greedy.h"
#include "backend/systems/search/Search.h"
#include "backend/systems/tables/Compiled.h"

namespace parley {

struct Inquiry {
  Detail detail = Detail::Code;
  TableOptions tables;
  /// Its limits and workers are filled in, and `--no-reduction` is heeded.
  Plan plan;
  /// About how many states to spend on wider limits before giving up.
  uint64_t patience = 1'500'000;
  /// Whether the way to the goal should be short.
  bool shortens = true;
  /// Whether the claim holds of every system that `isAlwaysReady`.
  bool followsFromReadiness = false;
  /// If set, a symmetric search is tried too. It says whether the claim, and the goal, treat all
  /// the members of a family alike.
  std::function<bool(const Family &)> treatsAlike;
  /// Whether the claim holds, given a symmetric search that has run out of states. If it is not
  /// set, that is enough.
  std::function<bool(Search &)> holdsOfOrbits;
  /// Is given a search that has met its goal or run out of states. `fails` ends the inquiry.
  /// `unknown` means that a limit was in the way.
  std::function<Outcome(Compiled &, Search &)> judge;
  /// If set, it is tried while a channel keeps growing in a system that only passes messages. It
  /// gives a verdict for channels of any length, or nothing.
  std::function<std::optional<Outcome>(Compiled &, greedy::Effort)> decideGreedily;
};

/// For a claim that names no process.
inline bool anyFamily(const Family &) { return true; }

/// What a search that got to its end has shown.
struct Finding {
  Outcome outcome;
  /// The limits under which alone it has shown that.
  LimitsMet met;
  /// As `Search::work`.
  uint64_t work = 0;
};

Outcome inquire(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps = {});

} // namespace parley
