#include "backend/systems/search/Search.h"

#include "backend/systems/search/Crew.h"

#include "llvm/Support/MathExtras.h"

namespace parley {
namespace {

/// Wide enough for the values that most searches meet.
Layout firstLayout(const Tables &tables, const SharedCodes &codes, const Plan &plan) {
  constexpr uint64_t guess = 63;
  Layout layout;
  for (auto [index, table] : llvm::enumerate(tables.threads))
    layout.allow({Layout::Local, uint32_t(index),
                  uint32_t(std::max(table.states.size() - 1, tables.complete ? 0 : guess))});
  for (auto [index, channel] : llvm::enumerate(tables.channels)) {
    uint64_t messages = std::min(channel.messages.size(), guess);
    uint64_t queues = messages + (plan.limits.messages > 1 ? messages * messages : 0);
    layout.allow({Layout::Queue, uint32_t(index), uint32_t(std::min(queues, 4 * guess))});
  }
  // Most of a large array is never written, so only the first slots start with any bits.
  constexpr uint32_t firstSlots = 64;
  for (uint32_t slot = 0; slot < codes.size(); ++slot) {
    uint32_t largest = slot < firstSlots ? std::min<uint32_t>(codes.span(slot), guess) : 0;
    layout.allow({Layout::Shared, slot, largest});
  }
  layout.arrange();
  return layout;
}

} // namespace

Search::Search(const Tables &tables, Tabulator &tabulator, const Traits &traits, const Plan &plan,
               Budget &budget)
    : budget(budget),
      shared{tables, tabulator, traits, budget, plan, firstLayout(tables, tabulator.codes, plan)},
      store(shared.layout.words(), budget) {
  shared.queues.resize(tables.channels.size());
  batches.emplace_back(shared);
  if (plan.tieBreak == Plan::TieBreak::Last)
    rounds.front().focus = tables.threads.size() - 1;
  addInitialState();
}

Search::~Search() = default;

void Search::addInitialState() {
  Candidates initial = {std::vector<Packed>(shared.layout.words())};
  for (auto [index, table] : llvm::enumerate(shared.tables.threads))
    shared.layout.set(initial.words.data(), Layout::Local, index, table.initial);
  store.add(initial);
  parents.push_back(noState);
}

uint64_t Search::work(uint64_t stateCost) const {
  uint64_t made = size();
  for (const Queues &queues : shared.queues)
    made += queues.size();
  return stateCost * made + entryCost * shared.tabulator.size();
}

void Search::widenLayout(llvm::ArrayRef<Layout::Demand> demands) {
  Layout wider = shared.layout;
  for (Layout::Demand demand : demands)
    wider.allow(demand);
  // Many fields that overflow in turn must not make repacking cost more than searching.
  repacked += size();
  if (repacked > 4 * size() + 1000) {
    wider.widenAll(demands.front().part);
    repacked = 0;
  }
  wider.arrange();
  // A field that has overflowed is likely to do so again, and spare bits cost nothing.
  constexpr uint32_t headroom = 8;
  Layout roomy = wider;
  for (auto [part, index, value] : demands)
    roomy.allow({part, index, llvm::SaturatingMultiply(value, headroom)});
  roomy.arrange();
  if (roomy.words() == wider.words())
    wider = std::move(roomy);
  store.repack(shared.layout, wider);
  shared.layout = std::move(wider);
  shared.queues.resize(shared.layout.count(Layout::Queue));
}

void Search::fill(Batch &batch) const {
  batch.expansions.clear();
  batch.candidates.clear();
  batch.metGoal = false;
  Expander &expander = batch.expander;
  for (StateId state = batch.begin; state < batch.end; ++state) {
    if (!expander.load(store[state]))
      return;
    batch.metGoal = shared.plan.goal && shared.plan.goal(expander.now);
    if (batch.metGoal)
      return;
    std::optional<Expansion> expansion =
        expander.expand(rounds.back().focus, {}, batch.candidates.words);
    if (!expansion)
      return;
    batch.expansions.push_back(*expansion);
  }
}

bool Search::recordsEdges() const {
  return shared.plan.keepsGraph || shared.plan.reduction == Plan::Reduction::Extensions;
}

void Search::commit(Batch &batch) {
  size_t before = size();
  store.add(batch.candidates);
  llvm::ArrayRef<StateId> remaining = batch.candidates.ids;
  for (const Expansion &expansion : batch.expansions) {
    llvm::ArrayRef<StateId> targets = remaining.take_front(expansion.successors);
    remaining = remaining.drop_front(expansion.successors);
    for (StateId target : targets)
      if (target == parents.size())
        parents.push_back(expanded);
    ++expanded;
    limitsMet.add(expansion.met);
    if (!recordsEdges())
      continue;
    if (!shared.plan.keepsGraph)
      targets = targets.take_front(expansion.isFull ? 0 : expansion.keySuccessors);
    llvm::append_range(edges, targets);
    firstEdge.push_back(edges.size());
    isPartial.push_back(!expansion.isFull);
    hasWaiting.push_back(expansion.hasWaiting);
  }
  if (edges.size() > UINT32_MAX)
    throw Undecided("there are more transitions than one search can number");
  if (batch.metGoal)
    current = Status::Found;
  budget.addStates(size() - before);
}

void Search::expandAlone(StateId end) {
  Batch &batch = batches.front();
  batch.expander.mayGrow = true;
  while (expanded < end && current == Status::Paused) {
    batch.begin = expanded;
    batch.end = end;
    fill(batch);
    commit(batch);
    if (expanded < end && !batch.metGoal)
      widenLayout(batch.expander.demands);
  }
}

/// Workers leave the space as it is. If one needs more of it, the rest is done alone.
void Search::expandTogether(StateId end) {
  unsigned workers = shared.plan.workers;
  if (!crew)
    crew = std::make_unique<Crew>(workers - 1);
  while (batches.size() < workers)
    batches.emplace_back(shared);

  uint64_t count = end - expanded;
  for (auto [index, batch] : llvm::enumerate(batches)) {
    batch.begin = expanded + count * index / workers;
    batch.end = expanded + count * (index + 1) / workers;
    batch.expander.mayGrow = false;
  }
  crew->run(batches.size(), [this](size_t index) {
    fill(batches[index]);
    store.find(batches[index].candidates);
  });

  for (Batch &batch : batches)
    if (batch.begin == expanded && current == Status::Paused)
      commit(batch);
  expandAlone(end);
}

Search::Status Search::run(uint64_t expansionLimit) {
  constexpr uint64_t batchWords = 4096;
  constexpr uint64_t leastSharedWords = 256;
  while (current == Status::Paused && expanded < expansionLimit) {
    if (expanded == size()) {
      if (!widenForIgnored())
        current = Status::Exhausted;
      continue;
    }
    uint64_t width = shared.layout.words();
    uint64_t batchSize = 1 + batchWords / (width + 1);
    uint64_t ready = std::min<uint64_t>(size(), expansionLimit) - expanded;
    unsigned workers = shared.plan.workers;
    if (workers > 1 && ready * width >= leastSharedWords * workers)
      expandTogether(expanded + std::min(ready, batchSize * workers));
    else
      expandAlone(expanded + std::min(ready, batchSize));
  }
  return current;
}

const Configuration &Search::load(StateId state) {
  Expander &expander = batches.front().expander;
  expander.mayGrow = true;
  while (!expander.load(store[state]))
    widenLayout(expander.demands);
  return expander.now;
}

Expansion Search::expandAgain(StateId state, Candidates &candidates,
                              std::vector<Transition> &transitions) {
  budget.check();
  Expander &expander = batches.front().expander;
  const Round &round = *std::prev(
      llvm::partition_point(rounds, [state](const Round &other) { return other.first <= state; }));
  auto widening = widenings.find(state);
  llvm::ArrayRef<uint32_t> demanded;
  if (widening != widenings.end())
    demanded = widening->second.threads;
  for (;; widenLayout(expander.demands)) {
    load(state);
    transitions.clear();
    expander.transitions = &transitions;
    std::optional<Expansion> expansion = expander.expand(round.focus, demanded, candidates.words);
    expander.transitions = nullptr;
    if (expansion)
      return *expansion;
  }
}

Search::Successors Search::successorsOf(StateId state) {
  Successors successors;
  Candidates candidates;
  successors.expansion = expandAgain(state, candidates, successors.transitions);
  store.find(candidates);
  successors.targets = std::move(candidates.ids);
  return successors;
}

std::vector<StateId> Search::pathTo(StateId state) const {
  std::vector<StateId> path;
  for (; state != noState; state = parents[state])
    path.push_back(state);
  std::reverse(path.begin(), path.end());
  return path;
}

} // namespace parley
