#include "backend/graphs/compare/Gaps.h"

#include "ir/support/Digraph.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley {
namespace {

constexpr uint32_t noProcess = 0;

} // namespace

Gaps::Gaps(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
    : trace(trace), vocabulary(vocabulary), budget(budget) {
  sets.intern({});
  backward.states.resize(trace.size());
  std::vector<Digraph::Arc> silentBackward;
  std::vector<uint32_t> accepting;
  for (auto [state, data] : llvm::enumerate(trace.states)) {
    if (data.accepting)
      accepting.push_back(state);
    for (const Move &move : data.moves) {
      backward.addMove(move.target, move.letter, state);
      if (move.letter == epsilon)
        silentBackward.emplace_back(move.target, state);
    }
  }
  acceptsSilently = reachable(Digraph(trace.size(), silentBackward), accepting);
}

bool Gaps::has(SetId set, ProcessId process) const {
  return set == everyProcess || llvm::binary_search(sets[set], process.index);
}

Gaps::SetId Gaps::unite(SetId one, SetId another) {
  if (one == another)
    return one;
  auto [entry, isNew] = unions.try_emplace({one, another});
  if (isNew) {
    llvm::SmallVector<uint32_t, 64> both;
    std::ranges::set_union(sets[one], sets[another], std::back_inserter(both));
    entry->second = sets.intern(both).id;
  }
  return entry->second;
}

Gaps::SetId Gaps::with(SetId set, ProcessId process) {
  return has(set, process) ? set : unite(set, sets.intern(process.index).id);
}

GapId Gaps::gapFor(State from, State to, Summary summary) {
  if (summary.processes == noProcess)
    return {};
  auto [entry, isNew] = gapIds.try_emplace({from, to, summary.processes});
  if (isNew)
    entry->second = gaps.add({from, to, summary.processes, summary.canBeEmpty});
  return entry->second;
}

GapId Gaps::rest(State state) {
  return gapFor(state, acceptance, {everyProcess, acceptsSilently[state]});
}

/// Sums up the paths from `origin` to each state, over the allowed processes but `barred`.
Gaps::Region Gaps::explore(const Nfa &automaton, State origin, SetId allowed, ProcessId barred) {
  Region region;
  region[origin] = {noProcess, true};
  llvm::SmallVector<State> changed = {origin};
  // A state that many moves lead to hears them all before it is expanded again.
  llvm::SmallDenseSet<State, 16> waiting;
  for (size_t next = 0; next < changed.size(); ++next) {
    budget.check();
    State state = changed[next];
    waiting.erase(state);
    for (const Move &move : automaton.states[state].moves) {
      Summary arriving = region[state];
      if (move.letter != epsilon) {
        ProcessId process = processOf(move.letter);
        if (process == barred || !has(allowed, process))
          continue;
        arriving = {with(arriving.processes, process), false};
      }
      auto [entry, isNews] = region.try_emplace(move.target, arriving);
      Summary &known = entry->second;
      if (known != arriving) {
        Summary merged = {unite(known.processes, arriving.processes),
                          known.canBeEmpty || arriving.canBeEmpty};
        isNews = std::exchange(known, merged) != merged;
      }
      if (isNews && waiting.insert(move.target).second)
        changed.push_back(move.target);
    }
  }
  return region;
}

/// Works backwards from `to`, because a gap keeps its end while its beginning moves on.
std::optional<GapId> Gaps::between(State from, State to, SetId allowed, ProcessId barred) {
  auto [entry, isNew] = regionsBefore.try_emplace({to, allowed, barred});
  if (isNew)
    entry->second = explore(backward, to, allowed, barred);
  auto found = entry->second.find(from);
  if (found == entry->second.end())
    return std::nullopt;
  return gapFor(from, to, found->second);
}

std::optional<GapId> Gaps::without(GapId id, ProcessId process) {
  Gap gap = gaps[id];
  return has(gap.allowed, process) ? between(gap.from, gap.to, gap.allowed, process) : id;
}

bool Gaps::canAvoid(GapId id, ProcessId process) {
  Gap gap = gaps[id];
  if (gap.to != acceptance)
    return without(id, process).has_value();
  auto [entry, isNew] = avoidable.try_emplace({gap.from, process});
  if (isNew)
    entry->second = llvm::any_of(explore(trace, gap.from, everyProcess, process).keys(),
                                 [&](State state) { return trace.states[state].accepting; });
  return entry->second;
}

const std::vector<Gaps::Exit> &Gaps::exitsOf(GapId id, ProcessId process) {
  Gap gap = gaps[id];
  auto [entry, isNew] = exits.try_emplace({gap.from, gap.allowed, process});
  if (!isNew)
    return entry->second;
  for (auto [state, summary] : explore(trace, gap.from, gap.allowed, process))
    for (const Move &move : trace.states[state].moves)
      if (move.letter != epsilon && processOf(move.letter) == process)
        entry->second.push_back(
            {move.letter, move.target, gapFor(gap.from, state, summary), move.loc});
  std::ranges::stable_sort(entry->second, {}, &Exit::letter);
  return entry->second;
}

llvm::SmallVector<Gaps::Split, 2> Gaps::split(GapId id, EventId event) {
  llvm::SmallVector<Split, 2> splits;
  Gap gap = gaps[id];
  ProcessId process = processOf(event.index);
  if (!has(gap.allowed, process))
    return splits;
  for (Exit exit : std::ranges::equal_range(exitsOf(id, process), event.index, {}, &Exit::letter)) {
    std::optional<GapId> after =
        gap.to == acceptance ? rest(exit.target) : between(exit.target, gap.to, gap.allowed, {});
    if (after)
      splits.push_back({exit.before, *after, exit.loc});
  }
  return splits;
}

} // namespace parley
