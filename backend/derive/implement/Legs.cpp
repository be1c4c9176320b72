#include "backend/derive/implement/Legs.h"

#include "backend/automata/Basics.h"

#include "llvm/ADT/SetVector.h"

#include <deque>

namespace parley::implement {

/// All ways to a state leave as many messages in each channel, so it is enough to see which
/// channels change on one way to each choice from the one before.
std::set<ChannelId> channelsBusyAtChoices(const PlacedTrace &trace, const Vocabulary &vocabulary) {
  SearchTree tree(toDigraph(trace.automaton), Nfa::initial);
  std::vector<Letter> enteredBy(trace.automaton.size(), epsilon);
  for (State state : tree.order)
    for (const Move &move : trace.automaton.states[state].moves)
      if (tree.parent[move.target] == state)
        enteredBy[move.target] = move.letter;

  std::set<ChannelId> busy;
  for (State choice : trace.choices) {
    std::map<ChannelId, int64_t> changes;
    for (State state = choice; tree.reaches(state) && state != Nfa::initial;) {
      if (enteredBy[state] != epsilon) {
        const Event &event = vocabulary.events[trace.events[enteredBy[state]]];
        changes[event.channel] += int(event.isSend()) - int(event.isReceive());
      }
      state = tree.parent[state];
      if (trace.choices.contains(state))
        break;
    }
    for (auto [channel, change] : changes)
      if (change != 0)
        busy.insert(channel);
  }
  return busy;
}

Legs::Legs(const PlacedTrace &trace, const Vocabulary &vocabulary, Budget &budget)
    : trace(trace), vocabulary(vocabulary), budget(budget),
      busyChannels(channelsBusyAtChoices(trace, vocabulary)) {
  legs.push_back(describe({epsilon, Nfa::initial}));
  for (auto [state, data] : llvm::enumerate(trace.automaton.states)) {
    if (!trace.choices.contains(state))
      continue;
    firstLeg[state] = legs.size();
    for (const Move &move : data.moves)
      legs.push_back(describe(move));
  }
}

llvm::ArrayRef<Leg> Legs::legsFrom(State end) const {
  return llvm::ArrayRef(legs).slice(firstLeg.lookup(end), trace.automaton.states[end].moves.size());
}

/// The moves of the leg that begins with `entry`, nearest first, but none after one of `stopAt`.
std::vector<Move> Legs::movesFrom(Move entry, ProcessId stopAt) const {
  std::vector<Move> moves = {entry};
  llvm::DenseSet<State> seen;
  for (size_t next = 0; next < moves.size(); ++next) {
    budget.check();
    Move move = moves[next];
    bool stops = move.letter != epsilon && eventOf(move.letter).process == stopAt;
    if (!stops && !endsLeg(trace, move.target) && seen.insert(move.target).second)
      llvm::append_range(moves, trace.automaton.states[move.target].moves);
  }
  return moves;
}

Leg Legs::describe(Move entry) {
  Leg leg;
  std::vector<Move> moves = movesFrom(entry);
  bool branches = false;
  for (const Move &move : moves) {
    if (endsLeg(trace, move.target))
      leg.end = move.target;
    else
      branches = branches || trace.automaton.states[move.target].moves.size() > 1;
    if (move.letter == epsilon)
      continue;
    auto [part, isFirst] = leg.parts.try_emplace(eventOf(move.letter).process);
    if (isFirst)
      part->second.firstEvents.insert(move.letter);
    if (eventOf(move.letter).isReceive())
      part->second.receives.insert(move.letter);
  }
  for (auto &[process, part] : leg.parts) {
    // Only a `par` can give a process several first events.
    if (branches)
      for (const Move &move : movesFrom(entry, process))
        if (move.letter != epsilon && eventOf(move.letter).process == process)
          part.firstEvents.insert(move.letter);
    describeSource(part);
  }
  for (ProcessId chooser : choosersAt(leg.end)) {
    std::set<ProcessId> informers = informersOf(chooser, moves);
    for (auto &[process, part] : leg.parts)
      part.holdsUpTheRest = part.holdsUpTheRest && informers.contains(process);
  }
  return leg;
}

void Legs::describeSource(Leg::Part &part) {
  std::set<uint32_t> channels;
  for (Letter letter : part.firstEvents)
    if (eventOf(letter).isReceive())
      channels.insert(eventOf(letter).channel.index);
  part.isFirst = channels.empty();
  part.source = channelSets.intern(llvm::to_vector(channels)).id;
}

/// The processes that the trace's paths from `end` begin with. A local choice has just one.
std::set<ProcessId> Legs::choosersAt(State end) const {
  std::set<ProcessId> choosers;
  llvm::SmallSetVector<State, 8> silent;
  silent.insert(end);
  for (size_t next = 0; next < silent.size(); ++next)
    for (const Move &move : trace.automaton.states[silent[next]].moves)
      if (move.letter == epsilon)
        silent.insert(move.target);
      else
        choosers.insert(eventOf(move.letter).process);
  return choosers;
}

/// Those with an event causally before the end of `process`. This is exact for a leg without `par`
/// that begins and ends with empty channels. For another it is an estimate, and the design is
/// checked.
std::set<ProcessId> Legs::informersOf(ProcessId process, llvm::ArrayRef<Move> moves) const {
  std::set<ProcessId> informers = {process};
  // By channel, for each receive whose send is still to be met: whether it informs.
  std::map<ChannelId, std::deque<bool>> informs;
  for (const Move &move : llvm::reverse(moves)) {
    if (move.letter == epsilon || eventOf(move.letter).isAction())
      continue;
    const Event &event = eventOf(move.letter);
    std::deque<bool> &queue = informs[event.channel];
    if (event.isReceive()) {
      queue.push_back(informers.contains(event.process));
    } else if (!queue.empty()) {
      if (queue.front())
        informers.insert(event.process);
      queue.pop_front();
    }
  }
  return informers;
}

/// The legs of `start`, and those that come after one that `goesOn`.
Legs::LegList Legs::follow(LegList start, llvm::function_ref<bool(const Leg &)> goesOn) const {
  LegList reached = std::move(start);
  llvm::DenseSet<State> seen;
  for (size_t next = 0; next < reached.size(); ++next) {
    budget.check();
    const Leg &leg = *reached[next];
    if (goesOn(leg) && seen.insert(leg.end).second)
      llvm::append_range(reached, llvm::make_pointer_range(legsFrom(leg.end)));
  }
  return reached;
}

/// The receives whose messages may be sent before the process has begun one of the legs `next`.
std::set<Letter> Legs::earlyReceives(ProcessId process, LegList next) const {
  auto runsAhead = [process](const Leg &leg) {
    return !leg.parts.contains(process) || !leg.parts.at(process).holdsUpTheRest;
  };
  std::set<Letter> receives;
  for (const Leg *leg : follow(std::move(next), runsAhead))
    if (auto part = leg->parts.find(process); part != leg->parts.end())
      receives.insert(part->second.receives.begin(), part->second.receives.end());
  return receives;
}

const Legs::Prospect &Legs::prospectOf(ProcessId process, State end) {
  auto [entry, isNew] = prospects.try_emplace({process, end});
  Prospect &prospect = entry->second;
  if (!isNew)
    return prospect;

  std::map<Source, LegList> nextLegs;
  std::map<Source, std::set<Letter>> firstEvents;
  const Leg arrival = {end};
  auto leavesOut = [process](const Leg &leg) { return !leg.parts.contains(process); };
  for (const Leg *leg : follow({&arrival}, leavesOut)) {
    if (!leavesOut(*leg)) {
      const Leg::Part &part = leg->parts.at(process);
      nextLegs[part.source].push_back(leg);
      firstEvents[part.source].insert(part.firstEvents.begin(), part.firstEvents.end());
    } else if (trace.automaton.states[leg->end].accepting) {
      nextLegs.try_emplace(never);
    }
  }

  std::map<Source, std::set<Letter>> early;
  if (firstEvents.size() > 1)
    for (const auto &[source, next] : nextLegs)
      early[source] = earlyReceives(process, next);
  auto overtakes = [&](Source late, Source due) {
    return llvm::any_of(firstEvents[late], [&](Letter letter) {
      bool mayBeWaiting =
          eventOf(letter).isReceive() && busyChannels.contains(eventOf(letter).channel);
      return (mayBeWaiting || early[due].contains(letter)) && !firstEvents[due].contains(letter);
    });
  };
  for (Source source : llvm::make_first_range(nextLegs)) {
    prospect.sources.push_back(source);
    auto home = llvm::find_if(prospect.classes, [&](const Sources &members) {
      return llvm::none_of(members, [&](Source member) {
        return overtakes(member, source) || overtakes(source, member);
      });
    });
    (home == prospect.classes.end() ? prospect.classes.emplace_back() : *home).push_back(source);
  }
  return prospect;
}

} // namespace parley::implement
