// A trace encoding with what the searches over it look up: how full channels are, and ways to and
// from each state.

#pragma once

#include "backend/automata/Basics.h"
#include "ir/model/Vocabulary.h"

namespace parley {

/// A move of a trace, with its source.
struct Place {
  State state = Nfa::initial;
  uint32_t move = 0;
};

class TraceMap {
public:
  /// All ways to a state must leave the same number of messages in each channel.
  TraceMap(const Nfa &trace, const Vocabulary &vocabulary);

  const Nfa &trace;
  const Vocabulary &vocabulary;
  Components components;
  /// The most messages that a channel holds on any path, and a send that makes them so many.
  uint32_t peak = 0;
  Place fullest;
  /// Whether some word has a receive before its send. See `listingsOf`.
  bool hasDebts = false;

  /// Whether the words are schedules within the bound as they stand.
  bool keepsWithin(uint32_t bound) const { return !hasDebts && peak <= bound; }

  auto placesAt(State state) const {
    return llvm::map_range(llvm::seq<uint32_t>(0, trace.states[state].moves.size()),
                           [state](uint32_t move) { return Place{state, move}; });
  }
  /// The moves that are not silent.
  llvm::ArrayRef<Place> eventPlaces() const { return events; }
  const Move &moveAt(Place place) const { return trace.states[place.state].moves[place.move]; }
  /// Null for a silent move.
  const Event *eventAt(Place place) const;
  /// The sends on the move's channel before it, less the receives.
  int32_t balanceAt(Place place) const { return lengths[firstMove[place.state] + place.move]; }
  /// Without debts, those are the messages in the channel.
  uint32_t lengthAt(Place place) const { return balanceAt(place); }

  /// A shortest accepting path through `stretch`, which is not empty. `offset` is set to where in
  /// the path the stretch begins.
  Path pathThrough(llvm::ArrayRef<Place> stretch, size_t *offset = nullptr) const;

private:
  TraceMap(const Nfa &trace, const Digraph &arcs, const Vocabulary &vocabulary);
  void measureChannels();

  SearchTree fromInitial;
  std::vector<uint32_t> firstMove;
  std::vector<int32_t> lengths;
  std::vector<Place> events;
};

} // namespace parley
