// The search through the gaps of a residual, against reading the same events with the residuals. A
// simulation has gaps only after a long run, so these are made directly.

#include "backend/simulate/graphs/PathSearch.h"
#include "backend/graphs/GraphFacts.h"
#include "ir/support/Sorted.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

using simulate::Backlog;
using simulate::PathSearch;

/// The graph G of a text, and a lane for each process.
struct Searched {
  explicit Searched(const std::string &text)
      : model(text), query(model.query()), trace(traceOf(model.object("G"), query)),
        residuals(trace, query.vocabulary(), query.budget) {
    for (ProcessId process : query.vocabulary().processes.ids())
      backlog.lanes.push_back({process});
    for (const Event &event : query.vocabulary().events)
      backlog.laneOf.push_back(event.process.index);
  }

  llvm::SmallVector<State> read(llvm::SmallVector<State> states, llvm::ArrayRef<Letter> letters) {
    for (Letter letter : letters) {
      residuals.stepAll(std::exchange(states, {}), letter, states);
      sortAndDropRepeats(states);
    }
    return states;
  }

  /// By lane, the events of a short walk from the beginning.
  std::vector<std::vector<Letter>> walk(Random &random) const {
    std::vector<std::vector<Letter>> lanes(backlog.lanes.size());
    State state = Nfa::initial;
    for (unsigned left = 14; left > 0 && !trace.states[state].moves.empty(); --left) {
      const Move &move = trace.states[state].moves[random.below(trace.states[state].moves.size())];
      if (move.letter != epsilon)
        lanes[backlog.laneOf[move.letter]].push_back(move.letter);
      state = move.target;
    }
    return lanes;
  }

  void compareFrom(State state) {
    llvm::SmallVector<State> after = {state};
    for (const simulate::Lane &lane : backlog.lanes)
      after = read(after, lane.events);
    PathSearch search(trace, backlog, query.budget);
    EXPECT_EQ(search.finds(residuals.stretchesOf(state), Extent::Beginning), !after.empty());
    EXPECT_EQ(search.finds(residuals.stretchesOf(state), Extent::Whole),
              llvm::any_of(after, [&](State last) { return residuals.accepts(last); }));
  }

  void compareFromStart() {
    llvm::SmallVector<State> first;
    residuals.initial(first);
    compareFrom(first.front());
  }

  void leaveOver(llvm::StringRef spelling, size_t count = 1) {
    for (EventId event : query.vocabulary().events.ids()) {
      std::vector<Letter> &events = backlog.lanes[backlog.laneOf[event.index]].events;
      if (query.vocabulary().spell(event) == spelling)
        events.insert(events.end(), count, event.index);
    }
  }

  Model model;
  Query query;
  const Nfa &trace;
  Residuals residuals;
  Backlog backlog;
};

/// Each process follows one of two walks. Some of its events are read, and some more are left over.
void compareOnMixedWalks(Searched &searched, Random &random) {
  std::array walks = {searched.walk(random), searched.walk(random)};
  llvm::SmallVector<State> states;
  searched.residuals.initial(states);
  for (auto [index, lane] : llvm::enumerate(searched.backlog.lanes)) {
    llvm::ArrayRef<Letter> events = walks[random.percent(30)][index];
    size_t readCount = random.percent(50) ? 0 : random.below(events.size() + 1);
    states = searched.read(states, events.take_front(readCount));
    lane.events = events.drop_front(readCount).take_front(random.below(6));
  }
  for (State state : llvm::ArrayRef(states).take_front(4))
    searched.compareFrom(state);
}

TEST(PathSearch, AgreesWithTheResiduals) {
  for (uint64_t seed : seeds(150)) {
    Random random(seed);
    ChartOptions options = {.processes = random.between(3, 4), .names = 1, .length = 2, .depth = 0};
    std::string text =
        options.declarations() + randomGraph(random, options, random.between(3, 6)).text("G");
    SCOPED_TRACE(text);
    Searched searched(text);
    for (unsigned trial = 0; trial < 10; ++trial)
      compareOnMixedWalks(searched, random);
  }
}

TEST(PathSearch, RevisesAChoiceThatItHasForgotten) {
  for (const char *last : {"A does left", "A does right"}) {
    Searched searched(R"(
      process A; action tick, left, right;
      chart Ticks { loop { A does tick; } }
      chart G { choice { Ticks; A does left; } or { Ticks; A does right; } })");
    searched.leaveOver("A does tick", 5000);
    searched.leaveOver(last);
    searched.compareFromStart();
  }
}

TEST(PathSearch, ReturnsToAForkWithOtherEventsLeft) {
  Searched searched(R"(
    process A, B; action s;
    chart G {
      choice { A does s; } or { B does s; }
      choice { A does s; } or { B does s; B does s; }
    })");
  searched.leaveOver("A does s");
  searched.leaveOver("B does s");
  searched.compareFromStart();
}

} // namespace
} // namespace parley::test
