// `never(G, P)` and `never(S, P)`: no schedule of a graph, and no finite run of a system, matches.

#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/graphs/Bounds.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "backend/locks/Reachability.h"
#include "backend/logic/FanOut.h"
#include "backend/logic/Lanes.h"
#include "backend/logic/Vacuity.h"
#include "backend/logic/patterns/Interleavings.h"
#include "backend/logic/patterns/Layers.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Runs.h"

namespace parley {
namespace {

using namespace logic;

class Matcher {
public:
  explicit Matcher(const Query &query)
      : query(query), vocabulary(query.vocabulary()), pattern(query.object(1).as<Pattern>()),
        automaton(trim(toNfa(pattern))), longLoop(findLongLoop(automaton)) {}

  Outcome check() {
    if (longLoop && !query.within)
      return refuseLoop();
    return query.object(0).kind == ObjectKind::Graph ? checkGraph() : checkSystem();
  }

  std::optional<Outcome> checkLanes(const Schedules &schedules, const Nfa &trace) const {
    if (longLoop && !query.within)
      return refuseLoop();
    std::optional<Witness> match = findByLayers(schedules, /*anyRun=*/false);
    if (!match)
      return holdsOf(trace);
    if (isFalseMatch(*match))
      return std::nullopt;
    return failsWith(std::move(*match), "schedule");
  }

private:
  /// With a long loop, the layers may match too much.
  bool isFalseMatch(Witness &match) const {
    return longLoop && !matchAndRemark(pattern, match, vocabulary, query.budget);
  }

  Outcome refuseLoop() const {
    Outcome outcome = Outcome::unknown(
        query.quoted(1) + " repeats more than one class, so 'never' needs a bound: add 'within 1'");
    outcome.code = Code::Misplaced;
    return outcome.note(longLoop->loc, "this is inside the repeated part");
  }

  /// The schedules of the lanes are exactly those of the graph.
  Outcome checkFanOut(const FanOut &fanOut) const {
    LayerOptions options = {.unseen =
                                fanOut.original.where([](const Beat &beat) { return !beat.id; })};
    std::optional<Witness> match = findByLayers(fanOut.original, fanOut.split, options);
    if (!match)
      return holdsOf(fanOut.samples);
    confirmReplay(isScenarioOf(fanOut.trace, *match, fanOut.lanes.vocabulary, query.budget));
    return failsWith(withoutLanes(*match, fanOut.lanes), "schedule");
  }

  Outcome checkGraph() {
    if (std::unique_ptr<FanOut> fanOut = FanOut::of(query))
      return checkFanOut(*fanOut);
    ObjectId graph = query.objectId(0);
    const Nfa &whole = traceOf(graph, query);
    std::optional<Nfa> bounded;
    if (query.within)
      bounded = restrictToBound(whole, *query.within, vocabulary, query.budget);
    const Nfa &trace = bounded ? *bounded : whole;
    if (isEmptyWhenTrimmed(trace))
      return {.diagnostics = {noScenarioWarning(query)}};

    std::optional<Witness> match = findByLayers(trace, /*anyRun=*/false);
    if (match && isFalseMatch(*match))
      match = findMatchingSchedule(whole, isCooperative(graph, query), *query.within, pattern,
                                   vocabulary, query.budget);
    if (!match)
      return holdsOf(trace);
    confirmReplay(isScenarioOf(whole, *match, vocabulary, query.budget));
    return failsWith(std::move(*match), "schedule");
  }

  Outcome checkSystem() {
    ObjectId system = query.objectId(0);
    bool byLayers = !longLoop && passesMessagesOnly(system, query);
    auto judge = [&](const RunAutomaton &runs) {
      std::optional<Witness> match =
          byLayers ? findByLayers(runs.nfa, /*anyRun=*/true)
                   : findMatchingWord(runs.nfa, pattern, vocabulary, query.budget);
      if (match)
        return failsWith(std::move(*match), "run");
      return runs.exact ? holdsOf(runs.nfa) : Outcome::holds();
    };
    return judgeRuns(system, byLayers ? Runs::Extensions : Runs::Every, query, judge);
  }

  std::optional<Witness> findByLayers(const Nfa &trace, bool anyRun) const {
    return findByLayers(Schedules(trace, vocabulary, query.budget), anyRun);
  }

  std::optional<Witness> findByLayers(const Schedules &schedules, bool anyRun) const {
    return findByLayers(schedules, schedules, {query.within, anyRun});
  }

  /// The classes are matched against the events of `named`, and the witness has those of `run`.
  std::optional<Witness> findByLayers(const Schedules &named, const Schedules &run,
                                      const LayerOptions &options) const {
    std::optional<Witness> match;
    auto matches = [&](llvm::ArrayRef<Layer> product) {
      match = findLayered(run, product, options, query.budget);
      return match.has_value();
    };
    forEachProduct(pattern, shortenLoops(automaton), named, query.budget, matches);
    return match;
  }

  Outcome holdsOf(const Nfa &runs) const {
    std::vector<const LetterClass *> classes;
    llvm::append_range(classes, llvm::make_pointer_range(pattern.classes));
    return {.diagnostics = emptyClassWarnings(classes, runs, query)};
  }

  Outcome failsWith(Witness match, llvm::StringRef noun) const {
    Replay replayed = replay(match, vocabulary);
    confirmReplay(replayed.runs && (!query.within || replayed.peak <= size_t(*query.within)) &&
                  matchAndRemark(pattern, match, vocabulary, query.budget));
    Outcome outcome =
        Outcome::fails("a " + noun + " of " + query.quoted(0) + " matches " + query.quoted(1));
    outcome.witness = std::move(match);
    return outcome;
  }

  const Query &query;
  const Vocabulary &vocabulary;
  const Pattern &pattern;
  Nfa automaton;
  std::optional<Move> longLoop;
};

} // namespace

std::optional<Outcome> logic::decideNeverOnLanes(const Schedules &schedules, const Nfa &trace,
                                                 const Query &query) {
  return Matcher(query).checkLanes(schedules, trace);
}

Outcome decideNever(const Query &query) {
  if (query.object(1).as<Pattern>().letters == LetterKind::Thread)
    return decideNeverThreads(query);
  return Matcher(query).check();
}

} // namespace parley
