// Finds a run for a word of events, which leaves open what the threads chose in silence.

#pragma once

#include "backend/replay/SystemInterpreter.h"

namespace parley::plain {

/// Whether every step in the code is a send, a receive or an action.
bool takesOnlyEvents(const System &system);

/// A run with exactly these events in this order, and complete if that is asked for. In a system
/// that can take ever more steps without an event, the search may last until the budget is spent.
std::optional<std::vector<ThreadMove>> findRun(const Interpreter &interpreter,
                                               llvm::ArrayRef<EventId> events, bool complete);

} // namespace parley::plain
