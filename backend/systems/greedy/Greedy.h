// Proofs for channels of any length, where stubborn sets give none: a process that reads several
// channels ties their senders to it, and one of them can then run ahead for ever.
//
// The search follows one schedule of each run, the greedy one of Lohrey and Muscholl, "Bounded MSC
// communication". A process either makes one of the moves that it has now, or *passes over* them
// all and waits for another, as with Godefroid's sleep sets. A send passes the bound only when
// nothing else can move. From then on its channel keeps the messages it had, and may hold anything
// after them. If no such state leads to the goal, the bound has hidden nothing.

#pragma once

#include "ir/automaton/Nfa.h"
#include "passes/system/Tabulator.h"

namespace parley::greedy {

struct Effort {
  /// Messages in each channel, at least 1.
  uint32_t bound;
  size_t states;
};

/// The searches give up on tables that are not complete. This many entries are worth making.
size_t tableLimit(const System &system);

/// Accepts a schedule of every complete run, and nothing else; trimmed. Gives nothing if some
/// complete run may need more than the bound. `tables` are made from `tabulator`'s.
std::optional<Nfa> findCompleteRuns(const Tables &tables, const Tabulator &tabulator, Effort effort,
                                    Budget &budget);

/// True only if there is neither a deadlock nor a run-time error. `tables` have each commitment as
/// a move.
bool provesNoDeadlock(const Tables &tables, Effort effort, Budget &budget);

} // namespace parley::greedy
