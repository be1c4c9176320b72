// Cuts the paths of a cooperative trace by who has talked to whom. A message counts here as an
// event that its sender and its receiver share, at the place of the send.
//
// Take a *team* of processes, and a path with events of that team only. A *round* is the shortest
// beginning of the path whose messages connect the whole team. Until then the team falls into
// smaller teams, and the path into *pieces*, each with the events of one of them. No state comes
// twice with pieces of two teams between, for that would be a loop that is not connected. So there
// are only finitely many ways to fall into pieces.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"
#include "ir/support/Digraph.h"
#include "ir/support/Interner.h"

#include <map>
#include <set>

namespace parley::implement {

/// A numbered set of processes.
using Team = uint32_t;
/// A numbered set of channels without a cycle, whatever their directions.
using Forest = uint32_t;

/// The paths between two states that have events of one team only.
struct Piece {
  Team team;
  State from;
  State to;

  friend auto operator<=>(const Piece &, const Piece &) = default;
};
using Pieces = std::vector<Piece>;

struct Round {
  Pieces pieces;
  /// The send, after the pieces, that connects the team.
  Move closing;
};

/// How a team's paths from one state can begin.
struct Beginnings {
  /// By the channels that connect the team.
  std::map<Forest, std::vector<Round>> rounds;
  /// The paths that do not connect the team, by the state that they lead to.
  std::map<State, std::set<Pieces>> remainders;
};

class Stretches {
public:
  /// `trace` is trimmed, has no silent move, and all its loops are connected.
  Stretches(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget);

  /// All the processes that have events.
  Team everyone() const { return 0; }
  size_t sizeOf(Team team) const { return teams[team].size(); }
  /// Channel indexes, in rising order.
  Interner::Words channelsOf(Forest forest) const { return forests[forest]; }
  bool belongsTo(const Move &move, Team team) const;

  /// For a team of two or more. The result stays valid.
  const Beginnings &beginningsAt(State state, Team team);
  bool hasPath(Piece piece);

private:
  struct Progress {
    State state;
    Forest forest;
    Pieces pieces;

    friend auto operator<=>(const Progress &, const Progress &) = default;
  };

  const Event &eventOf(const Move &move) const { return vocabulary.events[EventId(move.letter)]; }
  bool has(Team team, ProcessId process) const;
  Team teamOf(ProcessId process, Forest forest);
  Forest forestAfter(Forest forest, const Event &event);
  Progress advance(const Progress &progress, const Move &move, Forest forest);

  const Nfa &trace;
  const Vocabulary &vocabulary;
  Budget &budget;
  Interner teams;
  Interner forests;
  llvm::DenseMap<std::pair<ProcessId, Forest>, Team> knownTeams;
  std::map<std::pair<State, Team>, Beginnings> knownBeginnings;
  /// By a state and a team: the states from which the team can get there.
  std::map<std::pair<State, Team>, llvm::BitVector> origins;
};

} // namespace parley::implement
