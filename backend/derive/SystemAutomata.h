// A system as communicating finite-state machines: for each process, the minimal automaton of all
// that it could do if any message that is ever sent could come at any time.

#pragma once

#include "backend/checks/Query.h"
#include "backend/systems/Final.h"
#include "ir/automaton/Nfa.h"
#include "passes/system/Valuations.h"

#include <map>

namespace parley {

struct LocalLetter {
  EventId event;
  /// Tells apart the messages of one channel, tags included.
  uint32_t message = 0;
  /// One statement that makes it.
  Loc loc;
};

struct ProcessAutomaton {
  ProcessId process;
  Loc loc;
  /// Deterministic and trimmed. Its letters are indexes of `SystemAutomata::letters`.
  Nfa dfa;
  /// The sets of ways to end that `final` can tell apart, and the one of each accepting state.
  std::vector<Endings> endings;
  std::vector<uint32_t> endingOf;
};

class SystemAutomata {
public:
  /// Tables this large take about a second to make.
  static constexpr size_t usualSize = 300'000;

  /// Gives nothing for a system that spawns, whose calls nest ever deeper, or whose tables pass
  /// `sizeLimit`.
  static std::optional<SystemAutomata> of(ObjectId system, const Query &query,
                                          size_t sizeLimit = usualSize);

  /// For trimmed deterministic automata over event indexes, with one for each peer.
  static SystemAutomata of(std::map<ProcessId, Nfa> automata, const Vocabulary &vocabulary);

  /// Some have no event, or are on no move.
  std::vector<LocalLetter> letters;
  std::vector<ProcessAutomaton> processes;
  /// False for a system with locks or shared variables. Its automata may have more scenarios than
  /// it has: every lock is free, and shared variables hold whatever they ever could.
  bool exact = true;

  bool hasFinal() const { return tabulator && tabulator->frames.system.final; }
  /// Takes an index of `endings` for each process.
  bool isFinal(llvm::ArrayRef<uint32_t> chosen, Budget &budget) const;

private:
  class Builder;

  /// Holds the endings. Null for automata that come from no system.
  std::unique_ptr<Tabulator> tabulator;
  std::unique_ptr<Valuations> valuations;
};

} // namespace parley
