// Tags that implement any cooperative graph. That they exist is section 5 of Genest, Kuske and
// Muscholl, "A Kleene theorem and model checking algorithms for existentially bounded communicating
// automata". The paper simulates Zielonka's automaton and then rules out causal cycles. Here the
// processes guess instead, in the rounds of Stretches.h, which needs neither.
//
// A *task* is a piece and how it opens: with a round that uses a given tree of channels, or with a
// given list of tasks that is all there is to it. Suppose that a team agrees on a task, and has
// agreed on all its messages before. Then its members follow one path of the piece together:
//
// - One process agrees with itself.
// - For a list of tasks, take them in turn. Their teams are smaller.
// - For a round, each member guesses a *label*: the tasks of the round's pieces, its closing send,
//   and the task for what is left. The first message of the round on each channel of the tree
//   carries the label. Both ends know which message that is, so all have guessed the same.
//
// The task of the whole path is the outcome, so `final` gives the first agreement. Every path has
// such a task, so no scenario is lost. A wrong guess may deadlock.

#pragma once

#include "backend/derive/implement/Tagged.h"
#include "ir/support/Budget.h"

namespace parley::implement {

/// Teams inside teams, each of which takes a few calls.
constexpr size_t teamDepthLimit = 2'000;

/// `trace` is the trace encoding of a cooperative graph that has a scenario.
TaggedTrace tagRounds(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget);

} // namespace parley::implement
