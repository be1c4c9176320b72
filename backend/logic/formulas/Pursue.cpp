#include "backend/logic/formulas/Pursue.h"

#include "backend/automata/Basics.h"
#include "backend/logic/claims/Consequences.h"
#include "backend/logic/claims/Progression.h"
#include "backend/logic/tracks/BottomUp.h"
#include "ir/logic/Spell.h"
#include "ir/support/Sorted.h"
#include "ir/support/Text.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>
#include <cmath>

namespace parley::logic {
namespace {

class Pursuit {
public:
  Pursuit(Claims &claims, Budget &budget)
      : model(claims.schedules.nfa), claims(claims), bdds(claims.bdds), progression(claims),
        consequences(claims), budget(budget), covers(model.size()) {}

  /// Breadth first, so that the example is short.
  std::optional<uint32_t> search(Bdd first) {
    seed(first);
    while (!nextLayer.empty()) {
      std::vector<Entry> layer = std::exchange(nextLayer, {});
      // The most general states go first, to cover the others. The layer is used as a stack.
      std::ranges::reverse(layer);
      std::ranges::stable_sort(layer, {}, [&](const Entry &entry) { return entry.density; });
      while (!layer.empty()) {
        Entry entry = layer.back();
        layer.pop_back();
        if (!admit(entry))
          continue;
        entries.push_back(entry);
        if (meetsGoal(entry))
          return entries.size() - 1;
        expand(entries.size() - 1, layer);
      }
    }
    return std::nullopt;
  }

  Example exampleAt(uint32_t last, const Goal &goal, const Formula &formula) {
    std::vector<uint32_t> trail;
    for (uint32_t index = last; entries[index].move; index = entries[index].parent)
      if (entries[index].move->letter != epsilon)
        trail.push_back(index);

    Example example = {goal};
    example.chosen.resize(goal.open.size());
    for (uint32_t index : llvm::reverse(trail)) {
      const Entry &entry = entries[index];
      Bdd choices = progression.read(entries[entry.parent].rest, entry.move->letter);
      for (Level level : bitsLeadingTo(choices, entry.rest))
        if (example.chosen[level].empty() || formula.variables[formula[goal.open[level]].x].isSet)
          example.chosen[level].push_back(example.schedule.size());
      example.schedule.push_back(*entry.move);
    }
    llvm::append_range(example.schedule, Path(*shortestAccepted(model, entries[last].place)));
    example.schedule = claims.schedules.eventsOn(example.schedule);
    return example;
  }

private:
  struct Entry {
    State place;
    /// What must be true of the rest of the schedule.
    Bdd rest;
    float density;
    uint32_t parent;
    /// Null at the start.
    const Move *move;
  };

  /// The sides of a disjunction are followed apart, so that their states add and do not multiply.
  void seed(Bdd first) {
    std::vector<Bdd> sides = {first};
    if (std::optional<std::vector<Cube>> cubes = bdds.smallCover(first)) {
      sides.clear();
      for (const Cube &cube : *cubes)
        sides.push_back(bdds.conjunction(cube));
    }
    for (Bdd side : sides)
      nextLayer.push_back({Nfa::initial, side, bdds[side].density, 0, nullptr});
  }

  bool meetsGoal(const Entry &entry) const {
    return entry.rest == bddTrue ||
           (model.states[entry.place].accepting && claims.holdsAtEnd(entry.rest));
  }

  bool admit(const Entry &entry) {
    // A union that is costly to extend is left as it is, and another is begun.
    constexpr size_t cheapGrowth = 128;
    auto &unions = covers[entry.place];
    Bdd known = consequences.saturate(entry.rest);
    if (llvm::any_of(unions, [&](Bdd cover) { return bdds.implies(known, cover); }))
      return false;
    budget.addStates();
    if (unions.empty())
      unions.push_back(bddFalse);
    size_t before = bdds.size();
    unions.back() = bdds.either(unions.back(), entry.rest);
    if (bdds.size() - before > cheapGrowth + 2 * size_t(bdds[entry.rest].height))
      costlyUnions.insert(unions.back());
    if (costlyUnions.contains(unions.back()))
      unions.push_back(bddFalse);
    return true;
  }

  void expand(uint32_t index, std::vector<Entry> &sameLayer) {
    Entry from = entries[index];
    for (const Move &move : model.states[from.place].moves) {
      if (move.letter == epsilon) {
        sameLayer.push_back({move.target, from.rest, from.density, index, &move});
        continue;
      }
      for (Bdd rest : outcomesOf(progression.read(from.rest, move.letter)))
        if (queued.insert({move.target, rest}).second)
          nextLayer.push_back({move.target, rest, bdds[rest].density, index, &move});
    }
  }

  /// The states that the ways of setting the bits lead to.
  llvm::SmallVector<Bdd, 8> outcomesOf(Bdd choices) const {
    llvm::SmallVector<Bdd, 8> outcomes;
    llvm::SmallVector<Bdd, 8> pending = {choices};
    llvm::SmallDenseSet<Bdd, 16> seen;
    while (!pending.empty()) {
      Bdd function = pending.pop_back_val();
      if (function == bddFalse || !seen.insert(function).second)
        continue;
      if (Bdds::Node top = bdds[function]; Claims::isBit(top.variable))
        pending.append({top.high, top.low});
      else
        outcomes.push_back(function);
    }
    return outcomes;
  }

  /// The bits that are set in one way from `choices` to `outcome`.
  std::vector<Level> bitsLeadingTo(Bdd choices, Bdd outcome) const {
    std::vector<Level> levels;
    while (choices != outcome) {
      Bdds::Node top = bdds[choices];
      bool isSet = !llvm::is_contained(outcomesOf(top.low), outcome);
      if (isSet)
        levels.push_back(top.variable);
      choices = isSet ? top.high : top.low;
    }
    return levels;
  }

  const Nfa &model;
  Claims &claims;
  Bdds &bdds;
  Progression progression;
  Consequences consequences;
  Budget &budget;
  std::vector<Entry> entries;
  std::vector<Entry> nextLayer;
  llvm::DenseSet<std::pair<State, Bdd>> queued;
  /// By place: unions of the states admitted there.
  std::vector<llvm::SmallVector<Bdd, 2>> covers;
  /// Remembered, as making one of them again at another place adds no node.
  llvm::DenseSet<Bdd> costlyUnions;
};

/// Ends a search whose rival has found the answer.
struct Overtaken {
  std::optional<Example> example;
};

/// The rival gets about as much time as the search, but none while the search does
/// little more than read the model.
void takeTurns(Bdds &bdds, BottomUp &rival, const Schedules &schedules) {
  constexpr uint64_t headStart = 10'000;
  constexpr uint64_t stepsPerMoveAndProcess = 30;
  constexpr uint64_t readingsPerStep = 2;
  uint64_t modelSize = moveCount(schedules.nfa) * schedules.processesOf(schedules.all()).count();
  bdds.pauseAfter(headStart + stepsPerMoveAndProcess * modelSize, [&rival](uint64_t steps) {
    if (rival.advance(steps * readingsPerStep))
      throw Overtaken{std::move(rival.example)};
  });
}

std::optional<Example> pursue(const Goal &goal, ClassMatches &classes, Budget &budget,
                              size_t nodeLimit) {
  Claims claims(classes.schedules, budget, nodeLimit);
  BottomUp rival(goal, classes, budget);
  takeTurns(claims.bdds, rival, classes.schedules);
  try {
    Bdd first = translate(goal, classes, claims, budget);
    if (first == bddFalse)
      return std::nullopt;
    Pursuit pursuit(claims, budget);
    if (std::optional<uint32_t> last = pursuit.search(first))
      return pursuit.exampleAt(*last, goal, classes.formula);
    return std::nullopt;
  } catch (Overtaken &overtaken) {
    return std::move(overtaken.example);
  } catch (const Undecided &undecided) {
    SubformulaId part = claims.largestOrigin();
    if (!part)
      throw;
    std::string text = spellBriefly(classes.formula, part, classes.schedules.vocabulary);
    throw Overgrown(undecided.what() + (" while the automaton for " + quote(text) + " grew"), part);
  }
}

/// The model as far as the classes of some goals can tell.
class Outline {
public:
  Outline(llvm::ArrayRef<Goal> goals, ClassMatches &whole, Budget &budget)
      : schedules(whole.schedules.outline(matchesIn(goals, whole), budget)),
        classes(whole.formula, schedules) {}

  /// The events of an example would be those of the outline, so none is given.
  bool meets(const Goal &goal, Budget &budget, size_t nodeLimit) {
    return pursue(goal, classes, budget, nodeLimit).has_value();
  }

private:
  static std::vector<const BeatSet *> matchesIn(llvm::ArrayRef<Goal> goals, ClassMatches &whole) {
    std::vector<ClassId> ids;
    for (const Goal &goal : goals)
      for (Signed conjunct : goal.conjuncts)
        addClasses(whole.formula, conjunct.part, ids);
    sortAndDropRepeats(ids);
    std::vector<const BeatSet *> matches;
    matches.reserve(ids.size());
    for (ClassId id : ids)
      matches.push_back(&whole[id]);
    return matches;
  }

  Schedules schedules;
  ClassMatches classes;
};

/// A claim for each of n values makes n goals, in a model that grows with n too. So goals come in
/// batches, each of which is first tried on an outline. Larger batches need fewer outlines, but
/// larger ones.
size_t batchSizeFor(size_t goalCount) {
  constexpr size_t fewestWorthAnOutline = 32;
  return goalCount < fewestWorthAnOutline ? goalCount : size_t(2 * std::sqrt(goalCount));
}

/// Adds the goals that need more nodes to `postponed`. Without it, throws `OutOfNodes`.
std::optional<Example> pursueEach(llvm::ArrayRef<Goal> goals, ClassMatches &classes, Budget &budget,
                                  size_t allowance, std::vector<Goal> *postponed) {
  size_t batchSize = batchSizeFor(goals.size());
  std::optional<Outline> outline;
  for (auto [index, goal] : llvm::enumerate(goals)) {
    if (batchSize < goals.size() && index % batchSize == 0)
      outline.emplace(goals.drop_front(index).take_front(batchSize), classes, budget);
    try {
      if (outline && !outline->meets(goal, budget, allowance))
        continue;
      if (std::optional<Example> example = pursue(goal, classes, budget, allowance))
        return example;
    } catch (const OutOfNodes &) {
      if (!postponed)
        throw;
      postponed->push_back(goal);
    }
  }
  return std::nullopt;
}

} // namespace

std::optional<Example> findExample(const Goal &whole, ClassMatches &classes, Budget &budget,
                                   size_t nodeLimit) {
  constexpr size_t usualAllowance = size_t(1) << 19;
  constexpr size_t growth = 8;
  size_t firstAllowance = std::clamp<size_t>(nodeLimit / growth, 1, usualAllowance);
  std::vector<Goal> goals = splitGoal(classes.formula, whole);
  for (size_t allowance = firstAllowance; !goals.empty(); allowance *= growth) {
    size_t allowed = goals.size() == 1 ? nodeLimit : std::min(allowance, nodeLimit);
    std::vector<Goal> round = std::exchange(goals, {});
    if (std::optional<Example> example =
            pursueEach(round, classes, budget, allowed, allowed < nodeLimit ? &goals : nullptr))
      return example;
  }
  return std::nullopt;
}

} // namespace parley::logic
