// `deadlock_free`. A deadlock lasts once it has come about, so a reduced search finds one if any
// exists, even while other threads run on.

#include "backend/locks/Deadlock.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/implement/Guarantee.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/DeadCode.h"
#include "backend/systems/Service.h"
#include "backend/systems/StuckThreads.h"
#include "backend/systems/Trail.h"
#include "backend/systems/inquiry/Inquiry.h"

namespace parley {
namespace {

using Kind = LocalMove::Kind;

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
llvm::SmallVector<uint32_t> findHopeless(Compiled &compiled, Search &search,
                                         llvm::ArrayRef<StateId> component) {
  struct Waiter {
    uint32_t index;
    ThreadSlot slot;
    LocalMove await;
  };
  std::vector<Waiter> waiters;
  for (auto [index, thread] : llvm::enumerate(search.load(component.front()).threads))
    if (isAwaiting(thread))
      waiters.push_back({uint32_t(index), thread, thread.state->moves.front()});

  for (size_t next = 0; next < component.size() && !waiters.empty(); ++next) {
    const Configuration &now = search.load(component[next]);
    if (now.met.any())
      return {};
    Values shared = now.space.sharedValuesOf(now.packed());
    llvm::erase_if(waiters, [&](const Waiter &waiter) {
      const ThreadSlot &slot = waiter.slot;
      return compiled.tabulator.resolve(slot.table, slot.local, waiter.await, shared).target !=
             nowhere;
    });
  }
  return llvm::to_vector_of<uint32_t>(llvm::map_range(waiters, std::mem_fn(&Waiter::index)));
}

/// The goal of the search takes an `await` to wait on every thread that may still assign to its
/// variables. Where the system has settled for good, it is known whether they ever make it true.
Outcome judgeAwaits(Compiled &compiled, Search &search, const Query &query) {
  for (const std::vector<StateId> &component : search.findWaitingTraps()) {
    llvm::SmallVector<uint32_t> hopeless = findHopeless(compiled, search, component);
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

Outcome searchDeadlock(const Query &query, const Caps &caps) {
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
  inquiry.treatsAlike = anyFamily;
  // The victim of a deadlock never moves again, whatever its `await` asks for.
  if (traits.awaits)
    inquiry.holdsOfOrbits = [](Search &search) { return servesAll(Subjects::Threads, search); };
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
    Outcome searched = searchDeadlock(query, {.states = implement::Guarantee::searchedStates});
    if (searched.verdict != Verdict::Unknown)
      return searched;
    return {.details = {"by construction, the implementation is free of deadlock"}};
  }
  const Traits &traits = traitsOf(query.objectId(0), query);
  bool hasLockProofs = traits.recurses || traits.spawns || traits.locks;
  Outcome outcome = hasLockProofs ? decideUnboundedDeadlock(query) : searchDeadlock(query);
  if (outcome.verdict == Verdict::Holds)
    llvm::append_range(outcome.diagnostics, findDeadCode(query.objectId(0), query));
  return outcome;
}

} // namespace parley
