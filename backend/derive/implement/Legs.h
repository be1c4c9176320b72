// The legs of a trace: what happens from one choice of the graph to the next. They show where a
// process could take a message out of turn, because a later one overtakes on another channel.

#pragma once

#include "ir/support/Interner.h"
#include "passes/graph/Trace.h"

#include <map>
#include <set>

namespace parley::implement {

/// A numbered set of channels: those on which a process's next event may be a receive.
using Source = uint32_t;
/// In rising order.
using Sources = std::vector<Source>;

inline bool endsLeg(const PlacedTrace &trace, State state) {
  return trace.choices.contains(state) || trace.automaton.states[state].accepting;
}

/// The channels that hold a message at some choice.
std::set<ChannelId> channelsBusyAtChoices(const PlacedTrace &trace, const Vocabulary &vocabulary);

struct Leg {
  /// What one process has to do with the leg.
  struct Part {
    Source source = 0;
    /// Whether its first event needs no message.
    bool isFirst = false;
    /// Letters of the trace.
    std::set<Letter> firstEvents;
    std::set<Letter> receives;
    /// Whether all that comes after the leg is causally after the process's first event in it.
    bool holdsUpTheRest = true;
  };

  /// A choice, or the end.
  State end = Nfa::initial;
  std::map<ProcessId, Part> parts;
};

class Legs {
public:
  /// The source of a process that has no more events.
  static constexpr Source never = UINT32_MAX - 2;

  Legs(const PlacedTrace &trace, const Vocabulary &vocabulary, Budget &budget);

  /// Leads to the first choice. It may be empty.
  const Leg &opening() const { return legs.front(); }
  const Leg &from(State choice, uint32_t way) const { return legs[firstLeg.at(choice) + way]; }

  /// What a process can expect from a leg's end on.
  struct Prospect {
    Sources sources;
    /// A partition of `sources`. Within a class no message can be taken out of turn.
    std::vector<Sources> classes;
  };
  const Prospect &prospectOf(ProcessId process, State end);

private:
  using LegList = std::vector<const Leg *>;

  const Event &eventOf(Letter letter) const { return vocabulary.events[trace.events[letter]]; }
  llvm::ArrayRef<Leg> legsFrom(State end) const;
  std::vector<Move> movesFrom(Move entry, ProcessId stopAt = {}) const;
  Leg describe(Move entry);
  void describeSource(Leg::Part &part);
  std::set<ProcessId> choosersAt(State end) const;
  std::set<ProcessId> informersOf(ProcessId process, llvm::ArrayRef<Move> moves) const;
  LegList follow(LegList start, llvm::function_ref<bool(const Leg &)> goesOn) const;
  std::set<Letter> earlyReceives(ProcessId process, LegList next) const;

  const PlacedTrace &trace;
  const Vocabulary &vocabulary;
  Budget &budget;
  std::set<ChannelId> busyChannels;
  Interner channelSets;
  std::vector<Leg> legs;
  llvm::DenseMap<State, size_t> firstLeg;
  std::map<std::pair<ProcessId, State>, Prospect> prospects;
};

} // namespace parley::implement
