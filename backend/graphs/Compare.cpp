#include "backend/graphs/Compare.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/Product.h"
#include "backend/automata/Search.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Residuals.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/compare/Direct.h"
#include "backend/replay/Scenario.h"

namespace parley {
namespace {

struct OutOfSteps {};

/// Residuals for one search, which may be given only so many steps.
class Reader final : public Acceptor {
public:
  Reader(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget, Extent extent,
         size_t gapLimit, uint64_t stepLimit)
      : residuals(trace, vocabulary, budget, gapLimit), extent(extent), stepsLeft(stepLimit) {}

  Residuals residuals;

  void initial(llvm::SmallVectorImpl<State> &out) override { residuals.initial(out); }
  bool accepts(State state) override {
    return extent == Extent::Beginning || residuals.accepts(state);
  }
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override {
    size_t before = out.size();
    residuals.step(state, letter, out);
    // Each successor is a copy of the list of gaps, which may grow with every event.
    constexpr uint64_t gapsPerStep = 16;
    uint64_t cost = (1 + out.size() - before) * (1 + residuals.gapCount(state) / gapsPerStep);
    if (cost > stepsLeft)
      throw OutOfSteps();
    stepsLeft -= cost;
  }

private:
  Extent extent;
  uint64_t stepsLeft;
};

class Comparison {
public:
  /// `subject` names the right side in the reason for `unknown`.
  Comparison(const Nfa &left, const Nfa &right, bool isCooperative, std::string subject,
             const Vocabulary &vocabulary, Budget &budget)
      : left(left), right(right), subject(std::move(subject)), vocabulary(vocabulary),
        budget(budget), mustEnd(isCooperative || isFinite(left) || isFinite(right)) {}

  Comparison(const Nfa &left, ObjectId graph, const Query &query)
      : Comparison(left, traceOf(graph, query), isCooperative(graph, query),
                   "'" + query.module()[graph].name + "' is not cooperative", query.vocabulary(),
                   query.budget) {}

  std::optional<Path> outside(Extent extent) {
    Nfa both = left;
    State offset = appendStates(both, right);
    StateClasses classes = bisimulationClasses(both, budget);
    // With few gaps the search always ends. It may then reject too much, so a proof stands, but a
    // witness must be checked.
    llvm::SmallVector<size_t> gapLimits = {1, 2, 4, 8, SIZE_MAX};
    for (size_t gapLimit : llvm::ArrayRef(gapLimits).take_back(mustEnd ? 1 : gapLimits.size())) {
      Reader reader(right, vocabulary, budget, extent, gapLimit, stepLimit());
      auto covers = [&](State leftState, State rightState) {
        std::optional<State> plain = reader.residuals.plainState(rightState);
        return plain && classes.of[offset + *plain] == classes.of[leftState];
      };
      try {
        std::optional<Path> path = findMissingWord(left, reader, budget, covers);
        if (!path || !rightHas(*path, extent))
          return path;
        confirmReplay(reader.residuals.lostWords());
      } catch (const OutOfSteps &) {
        continue;
      }
    }
    giveUp();
  }

  std::optional<Path> inside() {
    Reader reader(right, vocabulary, budget, Extent::Whole, SIZE_MAX, stepLimit());
    try {
      std::optional<Path> path = findCommonWord(left, reader, budget);
      confirmReplay(!path || rightHas(*path, Extent::Whole));
      return path;
    } catch (const OutOfSteps &) {
      giveUp();
    }
  }

private:
  static bool isFinite(const Nfa &automaton) {
    return !llvm::is_contained(findComponents(toDigraph(automaton)).cyclic, true);
  }

  /// Without a limit, a comparison that cannot be decided would run until memory ends.
  uint64_t stepLimit() const { return mustEnd ? UINT64_MAX : 500'000 + 50 * left.size(); }

  bool rightHas(const Path &path, Extent extent) const {
    Witness witness = scheduleOf(path, vocabulary);
    return isScenarioOf(right, witness, vocabulary, budget, extent);
  }

  [[noreturn]] void giveUp() const {
    throw Undecided(subject + ", and the search found neither a proof nor a witness in " +
                    std::to_string(budget.states()) + " states");
  }

  const Nfa &left;
  const Nfa &right;
  std::string subject;
  const Vocabulary &vocabulary;
  Budget &budget;
  bool mustEnd;
};

Comparison compareUnruly(const Nfa &left, const Nfa &right, const Query &query) {
  return {left,
          right,
          /*isCooperative=*/false,
          "comparing such sets of scenarios is undecidable in general",
          query.vocabulary(),
          query.budget};
}

std::optional<Path> findOutsideGraph(const Nfa &left, ObjectId graph, Extent extent,
                                     const Query &query) {
  DirectAnswer direct = findOutsideDirectly(left, graph, extent, query);
  return direct.isSettled ? direct.path : Comparison(left, graph, query).outside(extent);
}

std::optional<Witness> asWitness(const std::optional<Path> &path) {
  return path ? std::optional(witnessOf(*path)) : std::nullopt;
}

} // namespace

std::optional<Path> findPathOutside(const Nfa &scenarios, ObjectId graph, const Query &query) {
  return findOutsideGraph(scenarios, graph, Extent::Whole, query);
}

std::optional<Witness> findOutside(const Nfa &schedules, ObjectId graph, const Query &query) {
  return asWitness(findPathOutside(schedules, graph, query));
}

std::optional<Witness> findInside(const Nfa &schedules, ObjectId graph, const Query &query) {
  DirectAnswer direct = findInsideDirectly(schedules, graph, query);
  return asWitness(direct.isSettled ? direct.path : Comparison(schedules, graph, query).inside());
}

std::optional<Witness> findNonPrefix(const Nfa &runs, ObjectId graph, const Query &query) {
  return asWitness(findOutsideGraph(runs, graph, Extent::Beginning, query));
}

std::optional<Path> findPathOutsideCooperative(const Nfa &scenarios, const Nfa &trace,
                                               const Vocabulary &vocabulary, Budget &budget) {
  return Comparison(scenarios, trace, /*isCooperative=*/true, "", vocabulary, budget)
      .outside(Extent::Whole);
}

std::optional<Witness> findOutside(const Nfa &schedules, const Nfa &trace, const Query &query) {
  return asWitness(compareUnruly(schedules, trace, query).outside(Extent::Whole));
}

std::optional<Witness> findInside(const Nfa &schedules, const Nfa &trace, const Query &query) {
  return asWitness(compareUnruly(schedules, trace, query).inside());
}

} // namespace parley
