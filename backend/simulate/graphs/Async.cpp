// Events are checked in three ways, the cheapest first. Each must be one that its process alone
// could do next, and a receive needs a message in its channel; in a safe graph that is then the
// right message. The matcher takes what it can of the events that pass, and a search places the
// rest.

#include "backend/simulate/graphs/Async.h"

#include "backend/graphs/GraphFacts.h"
#include "backend/simulate/graphs/Matcher.h"
#include "backend/simulate/graphs/PathSearch.h"
#include "ir/support/Sorted.h"

namespace parley::simulate {
namespace {

Backlog emptyBacklogFor(const Nfa &trace, const Vocabulary &vocabulary) {
  Backlog backlog = {.laneOf = std::vector(vocabulary.events.size(), Backlog::noLane)};
  llvm::DenseMap<ProcessId, uint32_t> lanes;
  for (const Nfa::StateData &state : trace.states)
    for (const Move &move : state.moves)
      if (move.letter != epsilon)
        backlog.laneOf[move.letter] =
            lanes.try_emplace(vocabulary.events[EventId(move.letter)].process, lanes.size())
                .first->second;
  backlog.lanes.resize(lanes.size());
  for (auto [process, lane] : lanes)
    backlog.lanes[lane].process = process;
  return backlog;
}

/// The trace as one process sees it, whose state is the one after its last event.
class OwnView final : public Machine {
public:
  OwnView(const Nfa &trace, const Backlog &backlog, Budget &budget)
      : trace(trace), backlog(backlog), budget(budget) {}

  std::vector<Move> nextMoves(llvm::ArrayRef<State> states, uint32_t lane) const {
    std::vector<Move> moves;
    llvm::DenseSet<State> seen;
    for (llvm::SmallVector<State> pending(states); !pending.empty();) {
      budget.check();
      State state = pending.pop_back_val();
      if (!seen.insert(state).second)
        continue;
      for (const Move &move : trace.states[state].moves) {
        if (move.letter != epsilon && backlog.laneOf[move.letter] == lane)
          moves.push_back(move);
        else
          pending.push_back(move.target);
      }
    }
    return moves;
  }

  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override {
    for (const Move &move : nextMoves(states, backlog.laneOf[letter]))
      if (move.letter == letter)
        out.push_back(move.target);
  }

private:
  const Nfa &trace;
  const Backlog &backlog;
  Budget &budget;
};

class AsyncSimulation final : public TraceSimulation {
public:
  AsyncSimulation(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
      : backlog(emptyBacklogFor(trace, vocabulary)), view(trace, backlog, budget), views(view),
        residuals(trace, vocabulary, budget), matcher(trace, residuals, backlog),
        search(trace, backlog, budget), candidates(backlog.lanes.size()) {
    // Actions count in a channel of their own, which stays empty.
    uint32_t noChannel = vocabulary.channels.size();
    for (const Event &event : vocabulary.events)
      effects.push_back({event.isAction() ? noChannel : event.channel.index,
                         int32_t(event.isSend()) - int32_t(event.isReceive())});
    place = {.residuals = matcher.initial(),
             .views = std::vector(backlog.lanes.size(), views.add({Nfa::initial})),
             .lengths = std::vector<int64_t>(noChannel + 1)};
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    Checkpoint start = checkpoint();
    size_t count = admit(letters);
    if (!matchAndSearch()) {
      // If some events can happen then so can fewer, so the first that cannot is found by halving.
      size_t good = 0;
      auto canHappen = [&](size_t length) {
        restore(start);
        admit(letters.take_front(length));
        return matchAndSearch();
      };
      for (size_t bad = count; bad - good > 1;) {
        size_t middle = good + (bad - good) / 2;
        (canHappen(middle) ? good : bad) = middle;
      }
      canHappen(good);
      count = good;
    }
    tidy();
    return count;
  }

  bool allows(llvm::ArrayRef<Letter> letters) override {
    Checkpoint start = checkpoint();
    bool canHappen = admit(letters) == letters.size() && finds(Extent::Beginning);
    restore(start);
    return canHappen;
  }

  std::vector<Letter> enabled() override {
    std::vector<Letter> letters = plausibleEvents();
    if (!finds(Extent::Beginning))
      return {};
    // One path for the run so far spares most of them a search of their own.
    llvm::SmallVector<Letter> doubtful(llvm::make_filter_range(
        letters, [&](Letter letter) { return !search.vouchesFor(letter); }));
    for (Letter letter : doubtful)
      if (!canFollow(letter))
        llvm::erase(letters, letter);
    return letters;
  }

  /// Draws until one can follow, which spares the others their searches.
  std::optional<Letter> pickEnabled(std::mt19937_64 &random) override {
    for (std::vector<Letter> letters = plausibleEvents(); !letters.empty();) {
      auto drawn = letters.begin() + random() % letters.size();
      if (canFollow(*drawn))
        return *drawn;
      letters.erase(drawn);
    }
    return std::nullopt;
  }

  bool isComplete() override {
    return llvm::all_of(place.lengths, [](int64_t length) { return length == 0; }) &&
           finds(Extent::Whole);
  }

  size_t overhead() const override { return backlog.size(); }

private:
  struct Effect {
    uint32_t channel;
    int32_t change;
  };
  /// With the backlog, all that is known of the run.
  struct Place {
    /// After the events that are no longer in the backlog.
    StateSets::SetId residuals;
    /// By lane and by channel, after all the events.
    std::vector<StateSets::SetId> views;
    std::vector<int64_t> lengths;
  };
  struct Checkpoint {
    Place place;
    /// Of each lane: its head and its end.
    std::vector<std::pair<size_t, size_t>> bounds;
  };
  /// What a process alone could do next, from some states of its view.
  struct Candidates {
    std::vector<State> states;
    std::vector<Letter> letters;
  };

  Checkpoint checkpoint() const {
    Checkpoint saved = {place};
    for (const Lane &lane : backlog.lanes)
      saved.bounds.emplace_back(lane.head, lane.events.size());
    return saved;
  }

  void restore(const Checkpoint &saved) {
    place = saved.place;
    for (auto [lane, bounds] : llvm::zip_equal(backlog.lanes, saved.bounds)) {
      lane.head = bounds.first;
      lane.events.resize(bounds.second);
    }
  }

  /// Adds events to the backlog for as long as their processes and channels allow.
  size_t admit(llvm::ArrayRef<Letter> letters) {
    for (auto [count, letter] : llvm::enumerate(letters)) {
      uint32_t lane = letter < backlog.laneOf.size() ? backlog.laneOf[letter] : Backlog::noLane;
      if (lane == Backlog::noLane)
        return count;
      Effect effect = effects[letter];
      int64_t length = place.lengths[effect.channel] + effect.change;
      StateSets::SetId next = views.step(place.views[lane], letter);
      if (length < 0 || next == StateSets::empty)
        return count;
      place.lengths[effect.channel] = length;
      place.views[lane] = next;
      backlog.lanes[lane].events.push_back(letter);
    }
    return letters.size();
  }

  /// Those that their processes and channels allow.
  std::vector<Letter> plausibleEvents() {
    std::vector<Letter> letters;
    for (uint32_t lane = 0; lane < backlog.lanes.size(); ++lane)
      for (Letter letter : candidatesOf(lane))
        if (place.lengths[effects[letter].channel] + effects[letter].change >= 0)
          letters.push_back(letter);
    return letters;
  }

  bool finds(Extent extent) {
    return llvm::any_of(matcher[place.residuals], [&](State state) {
      return search.finds(residuals.stretchesOf(state), extent);
    });
  }

  bool canFollow(Letter letter) {
    std::vector<Letter> &events = backlog.lanes[backlog.laneOf[letter]].events;
    events.push_back(letter);
    bool isFound = finds(Extent::Beginning);
    events.pop_back();
    return isFound;
  }

  bool matchAndSearch() {
    place.residuals = matcher.match(place.residuals);
    return finds(Extent::Beginning);
  }

  void tidy() {
    for (Lane &lane : backlog.lanes)
      if (lane.head >= lane.size())
        lane.events.erase(lane.events.begin(), lane.events.begin() + std::exchange(lane.head, 0));
    matcher.trim(place.residuals);
    views.trim(place.views);
  }

  llvm::ArrayRef<Letter> candidatesOf(uint32_t lane) {
    Candidates &known = candidates[lane];
    if (llvm::ArrayRef<State> states = views[place.views[lane]]; !states.equals(known.states)) {
      known = {states};
      for (const Move &move : view.nextMoves(states, lane))
        known.letters.push_back(move.letter);
      sortAndDropRepeats(known.letters);
    }
    return known.letters;
  }

  Backlog backlog;
  OwnView view;
  StateSets views;
  Residuals residuals;
  Matcher matcher;
  PathSearch search;
  std::vector<Candidates> candidates;
  /// By event.
  std::vector<Effect> effects;
  Place place;
};

} // namespace

std::unique_ptr<TraceSimulation> simulateTrace(const Nfa &trace, const Vocabulary &vocabulary,
                                               Budget &budget) {
  return std::make_unique<AsyncSimulation>(trace, vocabulary, budget);
}

std::unique_ptr<Simulation> simulateAsync(ObjectId graph, const Query &query) {
  return simulateTrace(traceOf(graph, query), query.vocabulary(), query.budget);
}

} // namespace parley::simulate
