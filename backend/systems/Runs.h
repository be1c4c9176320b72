// The runs of a system as automata over event indexes, with silent moves. Each keeps as few of the
// interleavings as its purpose allows. Every word is the events of a run, within `query.within`.

#pragma once

#include "backend/systems/Configurations.h"
#include "ir/automaton/Nfa.h"

namespace parley {

enum class Runs : uint8_t {
  /// Accepts a schedule of every complete run, and nothing but complete runs. Every state can reach
  /// acceptance; with no complete run, it is one lone state.
  Complete,
  /// Accepts a schedule of some extension of every finite run. Every state accepts.
  Extensions,
  /// Accepts the events of every finite run, in every order that they can have. Every state
  /// accepts. This is for systems in which more than messages orders the events.
  Every,
};

/// The automaton of all such runs, or of those below some limit. In a system without locks, shared
/// variables or spawn, all ways to a state leave equally many messages in each channel.
struct RunAutomaton {
  Nfa nfa;
  /// False if runs are missing because a channel, the threads or the calls kept growing.
  bool exact = true;
};

/// Whether the processes have only messages to order their events, so that every schedule of a run
/// is a run too.
bool passesMessagesOnly(ObjectId system, const Query &query);

/// Decides a claim that one run refutes. `judge` gives `fails` if the automaton has such a run, and
/// `holds` if not. It sees ever larger automata until it fails or one is exact; if neither happens,
/// the verdict is `unknown`, and says how far the claim holds. A failure's witness must be a word
/// of the automaton, or a reordering of one: it is replayed here against the system. A claim about
/// complete runs that holds because there is none gets its warning here.
Outcome judgeRuns(ObjectId system, Runs runs, const Query &query,
                  llvm::function_ref<Outcome(const RunAutomaton &)> judge);

/// The same without replay or warning, for a `judge` whose `fails` only means that it has seen
/// enough.
Outcome examineRuns(ObjectId system, Runs runs, const Query &query,
                    llvm::function_ref<Outcome(const RunAutomaton &)> judge, const Caps &caps = {});

/// Whether the system has a run with exactly the witness's events, by the plain interpreter.
bool hasRun(ObjectId system, const Witness &witness, bool complete, const Query &query);

/// The warning for a system that is shown to have no complete run.
std::optional<Diagnostic> warnOfNoCompleteRun(ObjectId system, const Query &query);

} // namespace parley
