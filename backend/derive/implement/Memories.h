// What the tags of the readable implementations carry, beside the place of their send. After
// Genest, Muscholl, Seidl and Zeitoun, "Infinite-state high-level MSCs: Model-checking and
// realizability", where local-choice and locally cooperative graphs are implemented with such data.

#pragma once

#include "backend/derive/implement/Tagger.h"

#include <memory>

namespace parley::implement {

/// Nothing. The place of a send tells its receiver the choices that matter from there on.
std::unique_ptr<Memory> rememberNothing();

/// Promises. Where a process could take a message out of turn, whoever chooses the leg before
/// settles on which channels its next message may come, and later choosers keep to that. At the
/// start there may be nobody to promise; the first message for such a process then says so.
///
/// If every choice is local and made with empty channels, and there is no `par`, then each process
/// takes only the message that is due, and learns from it the leg and the promises. So every run
/// follows one path and can be completed: the machines are exact and free of deadlock.
std::unique_ptr<Memory> rememberPromises(const PlacedTrace &trace, const Vocabulary &vocabulary,
                                         Budget &budget);

/// The trace with as few branches as can be had quickly, and with a silent move to its one end.
/// `trace` is over event indexes.
PlacedTrace withFewBranches(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget);

/// The branches around the one that a send lies on.
enum class Neighbors : uint8_t { None, Next, Both };

/// The last branch taken, and its neighbours on the path. Each process guesses them, tags compare
/// the guesses, and `final` compares those for the last branch.
std::unique_ptr<Memory> rememberBranches(const PlacedTrace &trace, Neighbors neighbors);

} // namespace parley::implement
