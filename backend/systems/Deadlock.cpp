// `deadlock_free`. A deadlock lasts once it has come about, so a reduced search finds one if any
// exists, even while other threads run on.

#include "backend/locks/Deadlock.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/implement/Guarantee.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/DeadCode.h"
#include "backend/systems/Inquiry.h"
#include "backend/systems/Trail.h"

#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

using Kind = LocalMove::Kind;

/// The largest set of threads that can all be blocked while they wait only on one another.
class StuckThreads {
public:
  /// The `await` of a thread in `hopeless` is known never to come true.
  explicit StuckThreads(const Configuration &now, llvm::ArrayRef<uint32_t> hopeless = {});

  /// One that is away from an end point, which makes the set a deadlock.
  std::optional<uint32_t> findVictim() const;
  /// The victim and those that it waits on, directly or not.
  std::vector<Finish> deadlockOf(uint32_t victim) const;

private:
  using Visit = llvm::function_ref<bool(uint32_t)>;

  bool visitOthers(uint32_t thread, Visit visit) const;
  bool visitAwaited(uint32_t thread, const Stance &stance, Visit visit) const;
  const Stance *findStance(uint32_t thread, bool mayRest) const;

  const Configuration &now;
  llvm::ArrayRef<uint32_t> hopeless;
  llvm::SmallVector<bool, 64> stuck;
};

StuckThreads::StuckThreads(const Configuration &now, llvm::ArrayRef<uint32_t> hopeless)
    : now(now), hopeless(hopeless), stuck(now.threads.size()) {
  size_t count = now.threads.size();
  for (size_t thread = 0; thread < count; ++thread)
    stuck[thread] = now.threads[thread].canBeBlocked;
  // Sweeping up and down in turn frees a chain of waiting threads at once, whichever way it runs.
  for (bool freed = true, upwards = true; freed && llvm::is_contained(stuck, true);
       upwards = !upwards) {
    freed = false;
    for (size_t index = 0; index < count; ++index) {
      uint32_t thread = upwards ? index : count - 1 - index;
      if (stuck[thread] && !findStance(thread, true)) {
        stuck[thread] = false;
        freed = true;
      }
    }
  }
}

/// Visits threads that keep this one in its stance if they are all stuck, while `visit` gives true.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool StuckThreads::visitAwaited(uint32_t thread, const Stance &stance,
                                                             Visit visit) const {
  for (const Stance::Ear &ear : stance.ears)
    if (now.queue(ear.channel).length == 0 && !visit(now.space.tables.channels[ear.channel].sender))
      return false;
  return stance.keeps != Stance::Keeps::All || now.threads[thread].state->moves.empty() ||
         visitOthers(thread, visit);
}

/// The same for a thread at an `acquire`, `join` or `await`.
bool StuckThreads::visitOthers(uint32_t index, Visit visit) const {
  if (llvm::is_contained(hopeless, index))
    return true;
  const Configuration::Thread &thread = now.threads[index];
  const LocalMove &move = thread.state->moves.front();
  if (move.kind == Kind::Acquire || move.kind == Kind::Join) {
    for (uint32_t obstacle : now.obstacles(index, move))
      if (stuck[obstacle])
        return visit(obstacle);
    return false;
  }
  for (auto [other, writer] : llvm::enumerate(now.threads))
    if ((writer.state->future.writes & move.footprint.reads) != 0 && !visit(other))
      return false;
  return true;
}

inline const Stance *StuckThreads::findStance(uint32_t thread, bool mayRest) const {
  for (const Stance &stance : now.threads[thread].state->stances)
    if ((mayRest || !stance.atEnd) && now.isBlocked(now.threads[thread], stance) &&
        visitAwaited(thread, stance, [&](uint32_t other) { return stuck[other]; }))
      return &stance;
  return nullptr;
}

std::optional<uint32_t> StuckThreads::findVictim() const {
  for (uint32_t thread = 0; thread < stuck.size(); ++thread)
    if (stuck[thread] && findStance(thread, false))
      return thread;
  return std::nullopt;
}

std::vector<Finish> StuckThreads::deadlockOf(uint32_t victim) const {
  llvm::SetVector<uint32_t> members;
  members.insert(victim);
  std::vector<Finish> finishes;
  while (finishes.size() < members.size()) {
    uint32_t thread = members[finishes.size()];
    const Stance &stance = *findStance(thread, thread != victim);
    finishes.push_back({thread, stance});
    visitAwaited(thread, stance, [&](uint32_t other) {
      members.insert(other);
      return true;
    });
  }
  return finishes;
}

bool isAwaiting(const Configuration::Thread &thread) {
  return thread.canBeBlocked && !thread.state->moves.empty() &&
         thread.state->moves.front().kind == Kind::Shared;
}

std::optional<Outcome> reportDeadlock(Compiled &compiled, Search &search, StateId state,
                                      llvm::ArrayRef<uint32_t> hopeless, const Query &query) {
  StuckThreads stuck(search.load(state), hopeless);
  std::optional<uint32_t> victim = stuck.findVictim();
  if (!victim)
    return std::nullopt;
  std::vector<Finish> finishes = stuck.deadlockOf(*victim);
  Trail trail(compiled, search, state);
  plain::SystemRun run = trail.replayFor(finishes, query);
  std::optional<Outcome> deadlock = run.deadlock();
  if (!deadlock && compiled.traits.awaits) {
    // The interpreter sees one configuration, and cannot tell what a running thread will assign.
    std::vector<uint32_t> awaiting;
    for (const Finish &finish : finishes)
      if (isAwaiting(search.load(state).threads[finish.thread]))
        awaiting.push_back(trail.numberOf(finish.thread));
    deadlock = run.deadlock(awaiting);
  }
  confirmReplay(deadlock.has_value());
  return deadlock;
}

/// The threads whose `await` is false for all the values that shared variables take in a component.
std::vector<uint32_t> findHopeless(Compiled &compiled, Search &search,
                                   llvm::ArrayRef<StateId> component) {
  llvm::SetVector<uint32_t> valuations;
  for (StateId state : component) {
    const Configuration &now = search.load(state);
    if (now.met.any())
      return {};
    valuations.insert(now.valuation);
  }
  struct Waiter {
    uint32_t index;
    ThreadSlot slot;
    uint32_t offer;
  };
  std::vector<Waiter> waiters;
  for (auto [index, thread] : llvm::enumerate(search.load(component.front()).threads))
    if (isAwaiting(thread))
      waiters.push_back({uint32_t(index), thread, thread.state->moves.front().offer});

  std::vector<uint32_t> hopeless;
  for (const Waiter &waiter : waiters) {
    auto staysShut = [&](uint32_t valuation) {
      const ThreadSlot &slot = waiter.slot;
      compiled.tabulator.resolve(slot.table, slot.local, waiter.offer, valuation);
      return compiled.tabulator.resolved(slot.table, slot.local, waiter.offer, valuation)->target ==
             nowhere;
    };
    if (llvm::all_of(valuations, staysShut))
      hopeless.push_back(waiter.index);
  }
  return hopeless;
}

/// The goal of the search takes an `await` to wait on every thread that may still assign to its
/// variables. Where the system has settled for good, it is known whether they ever make it true.
Outcome judgeAwaits(Compiled &compiled, Search &search, const Query &query) {
  for (const std::vector<StateId> &component : closedComponents(search.graph())) {
    if (!search.load(component.front()).hasWaiting)
      continue;
    std::vector<uint32_t> hopeless = findHopeless(compiled, search, component);
    if (auto deadlock = reportDeadlock(compiled, search, component.front(), hopeless, query))
      return *deadlock;
  }
  return Outcome::holds();
}

Outcome judge(Compiled &compiled, Search &search, const Query &query) {
  if (search.status() == Search::Status::Exhausted)
    return compiled.traits.awaits ? judgeAwaits(compiled, search, query) : Outcome::holds();
  if (search.load(search.found()).hasFailed)
    return reportRuntimeError(compiled, search, query);
  return *reportDeadlock(compiled, search, search.found(), {}, query);
}

} // namespace

Searched searchDeadlock(const Query &query, const Caps &caps) {
  const Traits &traits = traitsOf(query.objectId(0), query);
  using Stops = TableOptions::Stops;
  Inquiry inquiry = {Detail::Deadlocks,
                     {traits.spawns || traits.awaits ? Stops::Moves : Stops::Stances}};
  inquiry.plan = {.reduction = Plan::Reduction::Extensions,
                  .lineup = Plan::Lineup::Sorted,
                  .stances = true,
                  .skipsForced = true,
                  .keepsGraph = traits.awaits};
  inquiry.followsFromReadiness = true;
  inquiry.allowsSymmetry = !traits.awaits;
  inquiry.plan.goal = [](const Configuration &now) {
    return now.hasFailed || (now.hasWaiting && StuckThreads(now).findVictim());
  };
  inquiry.judge = [&](Compiled &compiled, Search &search) {
    return judge(compiled, search, query);
  };
  std::optional<Tabulator> committing;
  inquiry.decideGreedily = [&](Compiled &, greedy::Effort effort) -> std::optional<Outcome> {
    const System &code = query.object(0).as<System>();
    if (!committing)
      committing
          .emplace(code, query.vocabulary(),
                   TableOptions{Stops::Moves, uint32_t(code.bodies.size() + 1)}, query.budget)
          .complete(greedy::tableLimit(code));
    if (!greedy::provesNoDeadlock(committing->tables(), effort, query.budget))
      return std::nullopt;
    return Outcome::holds();
  };
  return inquire(query.objectId(0), inquiry, query, caps);
}

Outcome decideDeadlockFreedom(const Query &query) {
  const implement::Guarantee *guarantee = implement::guaranteeOf(query.objectId(0), query);
  if (guarantee && guarantee->isFreeOfDeadlock) {
    Outcome searched =
        searchDeadlock(query, {.states = implement::Guarantee::searchedStates}).outcome;
    if (searched.verdict != Verdict::Unknown)
      return searched;
    return {.details = {"by construction, the implementation is free of deadlock"}};
  }
  const Traits &traits = traitsOf(query.objectId(0), query);
  bool hasLockProofs = traits.recurses || traits.spawns || traits.locks;
  Outcome outcome = hasLockProofs ? decideUnboundedDeadlock(query) : searchDeadlock(query).outcome;
  if (outcome.verdict == Verdict::Holds)
    llvm::append_range(outcome.diagnostics, findDeadCode(query.objectId(0), query));
  return outcome;
}

} // namespace parley
