#include "backend/automata/Search.h"

#include "ir/support/Interner.h"
#include "ir/support/Sorted.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley {
namespace {

/// Searches pairs of a left state and a number that stands for the right side, by the count of
/// letters read.
class PairSearch {
public:
  PairSearch(const Nfa &left, Budget &budget)
      : left(left), budget(budget), live(liveStates(left)) {}
  virtual ~PairSearch() = default;

  /// The path to the first goal.
  std::optional<Path> run(llvm::ArrayRef<uint32_t> starts) {
    const Move entry = {epsilon, Nfa::initial};
    if (live[Nfa::initial])
      for (uint32_t right : starts)
        visit(noParent, entry, right);
    for (size_t begin = 0; begin < nodes.size() && !goal;) {
      for (size_t index = begin; index < nodes.size() && !goal; ++index)
        expand(index, /*silent=*/true);
      // A pair may have been overtaken by a later one of its own layer.
      std::vector<uint32_t> layer;
      for (; begin < nodes.size(); ++begin)
        if (!isDominated(nodes[begin].move->target, nodes[begin].right))
          layer.push_back(begin);
      for (uint32_t index : layer)
        if (!goal)
          expand(index, /*silent=*/false);
    }
    if (!goal)
      return std::nullopt;
    Path path;
    for (size_t index = *goal; nodes[index].parent != noParent; index = nodes[index].parent)
      path.push_back(*nodes[index].move);
    std::ranges::reverse(path);
    return path;
  }

protected:
  virtual void step(uint32_t right, Letter letter, llvm::SmallVectorImpl<uint32_t> &out) = 0;
  virtual bool isGoal(State state, uint32_t right) = 0;
  /// Called once for each pair that is no goal.
  virtual bool isWorthVisiting(State /*state*/, uint32_t /*right*/) { return true; }
  /// Whether another pair that was worth visiting reaches a goal on every word that this one does.
  virtual bool isDominated(State /*state*/, uint32_t /*right*/) { return false; }

  const Nfa &left;

private:
  static constexpr uint32_t noParent = UINT32_MAX;
  struct Node {
    /// Its target is the left state.
    const Move *move;
    uint32_t right;
    uint32_t parent;
  };

  void expand(uint32_t index, bool silent) {
    Node node = nodes[index];
    for (const Move &move : left.states[node.move->target].moves) {
      if ((move.letter == epsilon) != silent || !live[move.target])
        continue;
      budget.check();
      successors.clear();
      if (silent)
        successors.push_back(node.right);
      else
        step(node.right, move.letter, successors);
      for (uint32_t right : successors)
        visit(index, move, right);
      if (goal)
        return;
    }
  }

  void visit(uint32_t parent, const Move &move, uint32_t right) {
    if (goal || !seen.insert({move.target, right}).second)
      return;
    if (isGoal(move.target, right))
      goal = nodes.size();
    else if (!isWorthVisiting(move.target, right))
      return;
    nodes.push_back({&move, right, parent});
    budget.addStates();
  }

  Budget &budget;
  llvm::BitVector live;
  std::vector<Node> nodes;
  llvm::DenseSet<std::pair<State, uint32_t>> seen;
  llvm::SmallVector<uint32_t> successors;
  std::optional<size_t> goal;
};

class CommonWordSearch final : public PairSearch {
public:
  CommonWordSearch(const Nfa &left, Acceptor &acceptor, Budget &budget)
      : PairSearch(left, budget), acceptor(acceptor) {}

private:
  void step(State right, Letter letter, llvm::SmallVectorImpl<State> &out) override {
    acceptor.step(right, letter, out);
  }
  bool isGoal(State state, State right) override {
    return left.states[state].accepting && acceptor.accepts(right);
  }

  Acceptor &acceptor;
};

/// The right side is a set of the acceptor's states. A pair is needless if its left state has been
/// met with a subset.
class MissingWordSearch final : public PairSearch {
public:
  MissingWordSearch(const Nfa &left, Acceptor &acceptor, Budget &budget, Covers covers)
      : PairSearch(left, budget), acceptor(acceptor), covers(covers) {}

  uint32_t initialSet() {
    acceptor.initial(scratch);
    return internScratch();
  }

private:
  /// Bounds the work for one pair. To forget a set loses some pruning, never a word.
  static constexpr size_t watcherLimit = 64;

  struct Watcher {
    /// Has a bit for each member, so most sets that are no subset show it at once.
    uint64_t signature;
    uint32_t set;
    uint32_t size;
  };
  using Watchers = llvm::SmallVector<Watcher, 1>;

  uint32_t internScratch() {
    sortAndDropRepeats(scratch);
    uint32_t set = sets.intern(scratch).id;
    scratch.clear();
    return set;
  }

  void step(uint32_t set, Letter letter, llvm::SmallVectorImpl<uint32_t> &out) override {
    auto [entry, isNew] = steps.try_emplace({set, letter});
    if (isNew) {
      acceptor.stepAll(sets[set], letter, scratch);
      entry->second = internScratch();
    }
    out.push_back(entry->second);
  }

  bool isGoal(State state, uint32_t set) override {
    auto accepts = [&](State right) { return acceptor.accepts(right); };
    return sets[set].empty() || (left.states[state].accepting && llvm::none_of(sets[set], accepts));
  }

  Watcher watcherOf(uint32_t set) const {
    Watcher watcher = {0, set, uint32_t(sets[set].size())};
    for (State member : sets[set])
      watcher.signature |= uint64_t(1) << (member % 64);
    return watcher;
  }

  bool isDominated(State state, uint32_t set) override {
    Watcher own = watcherOf(set);
    auto isSubset = [&](const Watcher &old) {
      return old.size < own.size && (old.signature & ~own.signature) == 0 &&
             std::ranges::includes(sets[set], sets[old.set]);
    };
    return own.size > 1 && llvm::any_of(sets[set], [&](State member) {
             return llvm::any_of(watchersOf(state, member), isSubset);
           });
  }

  bool isWorthVisiting(State state, uint32_t set) override {
    llvm::ArrayRef<State> members = sets[set];
    if (covers && llvm::any_of(members, [&](State right) { return covers(state, right); }))
      return false;
    if (isDominated(state, set))
      return false;
    State leastWatched = *std::ranges::min_element(
        members, {}, [&](State member) { return watchersOf(state, member).size(); });
    remember(watchers[{state, leastWatched}], watcherOf(set));
    return true;
  }

  llvm::ArrayRef<Watcher> watchersOf(State state, State member) const {
    auto entry = watchers.find({state, member});
    return entry == watchers.end() ? llvm::ArrayRef<Watcher>() : entry->second;
  }

  static void remember(Watchers &list, Watcher added) {
    if (list.size() < watcherLimit)
      return list.push_back(added);
    Watcher &largest = *std::ranges::max_element(list, {}, &Watcher::size);
    if (added.size < largest.size)
      largest = added;
  }

  Acceptor &acceptor;
  Covers covers;
  Interner sets;
  llvm::DenseMap<std::pair<uint32_t, Letter>, uint32_t> steps;
  /// Each set met with a left state is listed under just one of its members.
  llvm::DenseMap<std::pair<State, State>, Watchers> watchers;
  llvm::SmallVector<State> scratch;
};

} // namespace

std::optional<Path> findCommonWord(const Nfa &left, Acceptor &right, Budget &budget) {
  llvm::SmallVector<State> starts;
  right.initial(starts);
  return CommonWordSearch(left, right, budget).run(starts);
}

std::optional<Path> findMissingWord(const Nfa &left, Acceptor &right, Budget &budget,
                                    Covers covers) {
  MissingWordSearch search(left, right, budget, covers);
  std::optional<Path> path = search.run(search.initialSet());
  if (path)
    llvm::append_range(*path,
                       *shortestAccepted(left, path->empty() ? Nfa::initial : path->back().target));
  return path;
}

} // namespace parley
