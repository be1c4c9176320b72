// The events that can happen next, if nothing behind an open choice happens before one of its first
// events (Hélouët, "A simulation model for Message Sequence Charts", sections 4.4 and 4.5). The
// first events of a branch are those that nothing precedes in its first node that has events.

#pragma once

#include "backend/graphs/agendas/Agenda.h"

namespace parley::agenda {

/// Whether a choice waits until the first events of all its branches could happen.
enum class Consensus : bool { Needless, Needed };

struct Situation {
  Agenda agenda;
  /// Of the channels that are not empty.
  std::map<ChannelId, uint32_t> lengths;
};

/// An event that can happen.
struct Offer {
  EventId event;
  /// The item that is the event, or else the sequel that it decides.
  size_t place;
  /// The way that it then takes, and its place in that.
  const Agendas::Way *way = nullptr;
  size_t placeInWay = 0;
  /// The sequels from here to `place` are in a `par` that it leaves, and are skipped.
  size_t skipsFrom = 0;
};

std::vector<Offer> findOffers(const Situation &situation, Consensus consensus, Agendas &agendas,
                              const Vocabulary &vocabulary);

} // namespace parley::agenda
