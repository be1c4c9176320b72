#include "backend/derive/implement/Stretches.h"

namespace parley::implement {

Stretches::Stretches(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
    : trace(trace), vocabulary(vocabulary), budget(budget) {
  std::set<uint32_t> processes;
  for (const Nfa::StateData &state : trace.states)
    for (const Move &move : state.moves)
      processes.insert(eventOf(move).process.index);
  teams.intern(llvm::to_vector(processes));
}

bool Stretches::has(Team team, ProcessId process) const {
  return llvm::binary_search(teams[team], process.index);
}

bool Stretches::belongsTo(const Move &move, Team team) const {
  const Event &event = eventOf(move);
  return has(team, event.process) && (!event.isSend() || has(team, event.peer));
}

/// Those whom the forest connects to the process.
Team Stretches::teamOf(ProcessId process, Forest forest) {
  auto [entry, isNew] = knownTeams.try_emplace({process, forest});
  if (!isNew)
    return entry->second;
  std::vector<Digraph::Arc> arcs;
  for (uint32_t index : forests[forest]) {
    const Channel &channel = vocabulary.channels[ChannelId(index)];
    arcs.emplace_back(channel.sender.index, channel.receiver.index);
    arcs.emplace_back(channel.receiver.index, channel.sender.index);
  }
  llvm::BitVector members = reachable(Digraph(vocabulary.processes.size(), arcs), process.index);
  return entry->second = teams.intern(llvm::to_vector(members.set_bits())).id;
}

Forest Stretches::forestAfter(Forest forest, const Event &event) {
  if (!event.isSend() || has(teamOf(event.process, forest), event.peer))
    return forest;
  llvm::SmallVector<uint32_t> channels(forests[forest]);
  channels.insert(llvm::lower_bound(channels, event.channel.index), event.channel.index);
  return forests.intern(channels).id;
}

/// Pieces next to each other become one once their teams have met.
Stretches::Progress Stretches::advance(const Progress &progress, const Move &move, Forest forest) {
  Progress next = {move.target, forest};
  auto append = [&](ProcessId member, State from, State to) {
    Team team = teamOf(member, forest);
    if (!next.pieces.empty() && next.pieces.back().team == team)
      next.pieces.back().to = to;
    else
      next.pieces.push_back({team, from, to});
  };
  for (Piece piece : progress.pieces)
    append(ProcessId(teams[piece.team].front()), piece.from, piece.to);
  append(eventOf(move).process, progress.state, move.target);
  return next;
}

const Beginnings &Stretches::beginningsAt(State state, Team team) {
  auto [entry, isNew] = knownBeginnings.try_emplace({state, team});
  Beginnings &beginnings = entry->second;
  if (!isNew)
    return beginnings;
  std::set<Progress> seen = {{state, forests.intern({}).id}};
  std::vector<const Progress *> pending = {&*seen.begin()};
  while (!pending.empty()) {
    budget.addStates();
    const Progress &progress = *pending.back();
    pending.pop_back();
    beginnings.remainders[progress.state].insert(progress.pieces);
    for (const Move &move : trace.states[progress.state].moves) {
      if (!belongsTo(move, team))
        continue;
      Forest forest = forestAfter(progress.forest, eventOf(move));
      if (teamOf(eventOf(move).process, forest) == team)
        beginnings.rounds[forest].push_back({progress.pieces, move});
      else if (auto [next, isUnseen] = seen.insert(advance(progress, move, forest)); isUnseen)
        pending.push_back(&*next);
    }
  }
  return beginnings;
}

bool Stretches::hasPath(Piece piece) {
  auto [entry, isNew] = origins.try_emplace({piece.to, piece.team});
  if (isNew) {
    std::vector<Digraph::Arc> backward;
    for (auto [state, data] : llvm::enumerate(trace.states))
      for (const Move &move : data.moves)
        if (belongsTo(move, piece.team))
          backward.emplace_back(move.target, state);
    entry->second = reachable(Digraph(trace.size(), backward), piece.to);
  }
  return entry->second[piece.from];
}

} // namespace parley::implement
