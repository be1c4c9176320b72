#include "backend/graphs/Compare.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/NfaAcceptor.h"
#include "backend/automata/Product.h"
#include "backend/automata/Search.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/Listings.h"
#include "backend/graphs/Residuals.h"
#include "backend/graphs/Witnesses.h"
#include "backend/graphs/compare/Direct.h"
#include "backend/graphs/compare/Groups.h"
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
      : Comparison(left, listingsOf(graph, query).automaton, isCooperative(graph, query),
                   "'" + query.module()[graph].name + "' is not cooperative", query.vocabulary(),
                   query.budget) {}

  std::optional<Path> outside(Extent extent) {
    Nfa both = left;
    offset = appendStates(both, right);
    classes = bisimulationClasses(both, budget);
    if (mustEnd)
      return outsideSurely(extent);
    // With few gaps the search always ends. It may then reject too much, so a proof stands, but a
    // witness must be checked.
    for (size_t gapLimit : std::initializer_list<size_t>{1, 2, 4, 8, SIZE_MAX}) {
      try {
        std::optional<Path> path = search(extent, gapLimit, stepLimit());
        if (!path || !rightHas(*path, extent))
          return path;
        confirmReplay(gapLimit != SIZE_MAX);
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
  std::optional<Path> search(Extent extent, size_t gapLimit, uint64_t steps) const {
    Reader reader(right, vocabulary, budget, extent, gapLimit, steps);
    auto covers = [&](State leftState, State rightState) {
      std::optional<State> plain = reader.residuals.plainState(rightState);
      return plain && classes.of[offset + *plain] == classes.of[leftState];
    };
    return findMissingWord(left, reader, budget, covers);
  }

  std::optional<Path> searchExactly(Extent extent, uint64_t steps) const {
    std::optional<Path> path = search(extent, SIZE_MAX, steps);
    confirmReplay(!path || !rightHas(*path, extent));
    return path;
  }

  /// Groups that the two sides list in different orders multiply the states.
  std::optional<Path> outsideSurely(Extent extent) const {
    ProcessGroups groups(left, right, vocabulary);
    if (groups.all().size() < 2)
      return searchExactly(extent, UINT64_MAX);
    GroupShares rightShares(right, groups);
    if (!rightShares.areIndependent())
      return searchExactly(extent, UINT64_MAX);
    GroupShares leftShares(left, groups);
    if (leftShares.areIndependent())
      return outsideByGroups(leftShares, rightShares, groups, extent);
    // Where the left side mixes them, each group takes a pass, so that waits until it is needed.
    try {
      constexpr uint64_t stepsPerState = 16;
      return searchExactly(extent, stepsPerState * left.size());
    } catch (const OutOfSteps &) {
      return outsideByGroups(leftShares, rightShares, groups, extent);
    }
  }

  std::optional<Path> outsideByGroups(const GroupShares &leftShares, const GroupShares &rightShares,
                                      const ProcessGroups &groups, Extent extent) const {
    for (unsigned group : groups.all()) {
      Nfa leftShare = leftShares.shareOf(group);
      Nfa rightShare = rightShares.shareOf(group);
      Comparison ofGroup(leftShare, rightShare, /*isCooperative=*/true, subject, vocabulary,
                         budget);
      if (std::optional<Path> share = ofGroup.outside(extent)) {
        NfaAcceptor acceptor(groups.wordsWithShare(*share, group));
        std::optional<Path> path = findCommonWord(left, acceptor, budget);
        confirmReplay(path && !rightHas(*path, extent));
        return path;
      }
    }
    return std::nullopt;
  }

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
  /// Of the left states, and from `offset` on the right ones.
  StateClasses classes;
  State offset = 0;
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
  return direct.isSettled ? asWitness(direct.path) : findListingInside(schedules, graph, query);
}

std::optional<Witness> findListingInside(const Nfa &listings, ObjectId graph, const Query &query) {
  return asWitness(Comparison(listings, graph, query).inside());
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
