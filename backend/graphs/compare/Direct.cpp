#include "backend/graphs/compare/Direct.h"

#include "backend/automata/Search.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/agendas/Situations.h"
#include "backend/graphs/compare/Refusal.h"
#include "backend/graphs/lanes/LaneTrace.h"
#include "ir/support/Sorted.h"

namespace parley {
namespace {

struct TooManySituations {};

/// Gives up well before it costs more than a trace would, as nothing says that the search ends.
class DirectReader final : public agenda::Situations {
public:
  DirectReader(const Nfa &left, ObjectId graph, Extent extent, const Query &query)
      : Situations(graph, agenda::Consensus::Needless, query), extent(extent),
        byteLimit(bytesPerPair * (spareStates + left.size()) *
                  query.module()[graph].as<Graph>().branches.size()) {}

  bool accepts(State state) override {
    return extent == Extent::Beginning || Situations::accepts(state);
  }

  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override {
    if (footprint() > byteLimit)
      throw TooManySituations();
    Situations::step(state, letter, out);
  }

  /// The first event that cannot happen, if any.
  EventId findRefused(const Witness &run) {
    llvm::SmallVector<State> current;
    initial(current);
    for (const Step &taken : run.steps) {
      stepAll(std::exchange(current, {}), taken.event.index, current);
      if (current.empty())
        return taken.event;
      sortAndDropRepeats(current);
    }
    return {};
  }

private:
  /// For each state on the left and each branch.
  static constexpr size_t bytesPerPair = 128;
  static constexpr size_t spareStates = 1000;

  Extent extent;
  size_t byteLimit;
};

bool isWorthReadingDirectly(ObjectId graph, const Query &query) {
  return gainsByLanes(graph, query) && agenda::readsAllSchedules(graph, query);
}

} // namespace

DirectAnswer findOutsideDirectly(const Nfa &left, ObjectId graph, Extent extent,
                                 const Query &query) try {
  if (!isWorthReadingDirectly(graph, query))
    return {};
  DirectReader reader(left, graph, extent, query);
  std::optional<Path> path = findMissingWord(left, reader, query.budget);
  if (!path)
    return {.isSettled = true};
  // The word itself may be no schedule, and be refused only for that.
  Witness run = scheduleOf(*path, query.vocabulary());
  Refusal refusal(query.module()[graph].as<Graph>(), run, extent, query);
  EventId culprit = reader.findRefused(run);
  return {(culprit && refusal.isShownByOrderOf(culprit)) || refusal.isShownByOneProcess(), path};
} catch (const TooManySituations &) {
  return {};
}

DirectAnswer findInsideDirectly(const Nfa &left, ObjectId graph, const Query &query) try {
  if (!isWorthReadingDirectly(graph, query))
    return {};
  DirectReader reader(left, graph, Extent::Whole, query);
  std::optional<Path> path = findCommonWord(left, reader, query.budget);
  if (path) {
    Witness run = witnessOf(*path);
    Refusal refusal(query.module()[graph].as<Graph>(), run, Extent::Whole, query);
    confirmReplay(replay(run, query.vocabulary()).complete && !refusal.isShownByOneProcess());
  }
  return {.isSettled = true, .path = path};
} catch (const TooManySituations &) {
  return {};
}

} // namespace parley
