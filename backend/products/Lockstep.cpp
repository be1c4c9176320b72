#include "backend/products/Lockstep.h"

#include "backend/graphs/GraphFacts.h"
#include "backend/products/Track.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/SetVector.h"

namespace parley::products {
namespace {

class JointReader {
public:
  JointReader(const Weave &weave, Lockstep::Joint joint, llvm::ArrayRef<const Nfa *> traces,
              const Query &query)
      : weave(weave), joint(joint), vocabulary(query.vocabulary()), budget(query.budget) {
    Store<ProcessId, uint32_t> viewsWith(vocabulary.processes.size());
    for (auto [view, trace] : llvm::enumerate(traces))
      addLanes(view, *trace, viewsWith);
    for (View view = 0; view < traces.size(); ++view) {
      auto isJoint = [&](EventId event) {
        return weave.isShared(event, view) || (joint == Lockstep::Joint::SharedProcesses &&
                                               viewsWith[vocabulary.events[event].process] > 1);
      };
      tracks.emplace_back(*traces[view], isJoint, vocabulary);
    }
  }

  Lockstep run() && {
    Positions first;
    for (const Track &track : tracks)
      first.push_back(track.arriveAt(Nfa::initial));
    states.intern(first);
    for (State state = 0; state < states.size(); ++state) {
      budget.addStates();
      expand(state);
    }
    result.automaton = trim(result.automaton);
    return std::move(result);
  }

private:
  using Positions = llvm::SmallVector<Track::Position, 8>;

  void addLanes(View view, const Nfa &trace, Store<ProcessId, uint32_t> &viewsWith) {
    for (const Nfa::StateData &state : trace.states) {
      for (const Move &move : state.moves) {
        if (move.letter == epsilon)
          continue;
        ProcessId process = vocabulary.events[EventId(move.letter)].process;
        viewsWith[process] += result.lanes.try_emplace({view, process}, result.lanes.size()).second;
      }
    }
  }

  Letter beatFor(const Team &team, Place place) {
    const TraceMap &map = tracks[team.front()].map;
    Letter event = map.moveAt(place).letter;
    if (event == epsilon)
      return epsilon;
    llvm::SmallVector<uint32_t, 8> words = {event, map.lengthAt(place)};
    llvm::append_range(words, team);
    auto [letter, isNew] = beatIds.intern(words);
    if (isNew) {
      Beat beat = {EventId(event), team, *map.eventAt(place), {}, map.lengthAt(place)};
      for (View view : team)
        beat.lanes.push_back(result.lanes.at({view, beat.event.process}));
      beat.event.process = beat.lanes.front();
      beat.event.peer = result.lanes.lookup({team.front(), beat.event.peer});
      result.beats.push_back(std::move(beat));
    }
    return letter;
  }

  void addMove(State source, Letter letter, const Positions &positions, Loc loc = {}) {
    auto [target, isNew] = states.intern(positions);
    if (isNew)
      result.automaton.addState();
    result.automaton.addMove(source, letter, target, loc);
  }

  /// Looks only at the first view that has not finished, and at those that it may be waiting for.
  /// The others can as well have their turns later.
  void expand(State state) {
    Interner::Words positions = states[state];
    llvm::SmallSetVector<View, 8> involved;
    for (View view = 0; view < tracks.size(); ++view)
      if (positions[view] != Track::finished &&
          (involved.empty() || joint == Lockstep::Joint::SharedProcesses))
        involved.insert(view);
    result.automaton.states[state].accepting = involved.empty();

    llvm::SmallVector<Team> teams;
    for (size_t next = 0; next < involved.size(); ++next) {
      View view = involved[next];
      if (tracks[view].isRunning(positions[view]))
        return runAlone(state, view);
      llvm::SmallVector<Team, 1> own = teamsFor(state, view);
      llvm::erase_if(own, [&](const Team &team) { return isRuledOut(state, view, team); });
      if (own.empty())
        return;
      for (const Team &team : own) {
        involved.insert_range(team);
        if (team.front() == view)
          teams.push_back(team);
      }
    }
    for (const Team &team : teams)
      runTogether(state, team);
    if (!result.doubt)
      result.doubt = findDoubt(state, involved.getArrayRef());
  }

  /// Whether another member has finished, or needs the view for another action of the same process.
  bool isRuledOut(State state, View view, const Team &team) const {
    return llvm::any_of(team, [&](View other) {
      Track::Position position = states[state][other];
      if (position == Track::finished)
        return true;
      return !tracks[other].isRunning(position) &&
             awaited(state, other).letter != awaited(state, view).letter &&
             awaitedProcess(state, other) == awaitedProcess(state, view) &&
             llvm::all_of(teamsFor(state, other),
                          [&](const Team &theirs) { return llvm::is_contained(theirs, view); });
    });
  }

  void runAlone(State state, View view) {
    const Track &track = tracks[view];
    Positions positions(states[state]);
    State own = positions[view];
    if (track.trace.states[own].accepting) {
      positions[view] = Track::finished;
      addMove(state, epsilon, positions);
    }
    for (Place place : track.map.placesAt(own)) {
      const Move &move = track.map.moveAt(place);
      std::optional<Track::Position> parked = track.parkedBefore(place);
      positions[view] = parked ? *parked : track.arriveAt(move.target);
      addMove(state, parked ? epsilon : beatFor({view}, place), positions, move.loc);
    }
  }

  const Move &awaited(State state, View view) const {
    return tracks[view].map.moveAt(tracks[view].awaitedAt(states[state][view]));
  }
  ProcessId awaitedProcess(State state, View view) const {
    return vocabulary.events[EventId(awaited(state, view).letter)].process;
  }

  /// Those in which a parked view can do its event.
  llvm::SmallVector<Team, 1> teamsFor(State state, View view) const {
    EventId event(awaited(state, view).letter);
    if (!weave.isShared(event, view))
      return {Team{view}};
    return llvm::SmallVector<Team, 1>(llvm::make_filter_range(
        weave.teams.at(event), [&](const Team &team) { return llvm::is_contained(team, view); }));
  }

  void runTogether(State state, const Team &team) {
    const Move &first = awaited(state, team.front());
    Positions positions(states[state]);
    Place place = tracks[team.front()].awaitedAt(positions[team.front()]);
    for (View view : team) {
      if (awaited(state, view).letter != first.letter)
        return;
      positions[view] = tracks[view].arriveAt(awaited(state, view).target);
    }
    addMove(state, beatFor(team, place), positions, first.loc);
  }

  bool mayWaitFor(State state, View view, View other) const {
    return joint == Lockstep::Joint::SharedProcesses ||
           llvm::any_of(teamsFor(state, view),
                        [&](const Team &team) { return llvm::is_contained(team, other); });
  }

  /// A scenario is lost only where parked views wait in a circle, each for a later event of the
  /// next. If all those were causally after the events in their way, the scenario had a cycle.
  std::optional<Lockstep::Doubt> findDoubt(State state, llvm::ArrayRef<View> parked) {
    if (llvm::all_of(parked, [&](View view) {
          return awaitedProcess(state, view) == awaitedProcess(state, parked.front());
        }))
      return std::nullopt;
    auto sequelsOf = [&](View view) -> const Sequels & {
      return tracks[view].sequelsAt(states[state][view], budget);
    };
    std::vector<Digraph::Arc> waits;
    for (View view : parked)
      for (View other : parked)
        if (view != other && mayWaitFor(state, view, other) &&
            sequelsOf(other).processes.contains(awaitedProcess(state, view)))
          waits.emplace_back(view, other);
    Components circles = findComponents(Digraph(tracks.size(), waits));
    for (auto [view, other] : waits) {
      const auto &unordered = sequelsOf(other).unordered;
      auto found = unordered.find(awaitedProcess(state, view));
      if (circles.of[view] == circles.of[other] && found != unordered.end())
        return Lockstep::Doubt{awaited(state, other), found->second};
    }
    return std::nullopt;
  }

  const Weave &weave;
  Lockstep::Joint joint;
  const Vocabulary &vocabulary;
  Budget &budget;
  std::deque<Track> tracks;
  Interner states;
  Interner beatIds;
  Lockstep result;
};

} // namespace

Nfa Lockstep::schedules() const {
  Nfa overEvents = automaton;
  for (Nfa::StateData &state : overEvents.states)
    for (Move &move : state.moves)
      if (move.letter != epsilon)
        move.letter = beats[move.letter].id.index;
  return overEvents;
}

Lockstep readTogether(const Weave &weave, Lockstep::Joint joint, const Query &query,
                      llvm::ArrayRef<Nfa> traces) {
  std::vector<const Nfa *> chosen;
  for (auto [view, graph] : llvm::enumerate(weave.views))
    chosen.push_back(traces.empty() ? &traceOf(graph, query) : &traces[view]);
  return JointReader(weave, joint, chosen, query).run();
}

} // namespace parley::products
