// The search for a call that is not contextual. Each hold remembers the call that took it, which is
// exact up to the first breach. That is about one thread alone, so any thread can be a key.

#include "backend/locks/Judge.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/Trail.h"
#include "backend/systems/inquiry/Inquiry.h"

namespace parley {
namespace {

/// 0, or else the number from 1 of a procedure that can now return with a hold of its own.
uint32_t findKeeper(const Frames &frames, const Positions &positions, const Stack &start,
                    const Holds &holds) {
  for (const Stack &stack : positions.sightings(start)) {
    auto isOwn = [&](const Hold &hold) { return hold.depth == stack.size(); };
    if (llvm::any_of(holds, isOwn) && locks::returnsToCaller(stack, frames))
      return 1 + stack.back().body.index;
  }
  return 0;
}

bool hasBreach(const Configuration &now) {
  auto borrows = [](const LocalMove *move) { return move->releasesCallers; };
  return llvm::any_of(now.threads, [&](const Configuration::Thread &thread) {
    return thread.state->label != 0 || llvm::any_of(now.enabled(thread), borrows);
  });
}

} // namespace

Outcome searchBreach(const Query &query, const Caps &caps) {
  Frames frames(query.object(0).as<System>(), query.vocabulary());
  Inquiry inquiry = {Detail::Code, {.stops = TableOptions::Stops::Dropped, .tellsCalls = true}};
  inquiry.tables.observer = std::bind_front(findKeeper, frames);
  inquiry.plan.reduction = Plan::Reduction::Extensions;
  inquiry.plan.lineup = Plan::Lineup::Sorted;
  inquiry.plan.goal = hasBreach;
  inquiry.judge = [&](Compiled &compiled, Search &search) {
    if (search.status() != Search::Status::Found)
      return Outcome::holds();
    plain::SystemRun run = Trail(compiled, search, search.found()).replay(query);
    std::optional<Outcome> failure = locks::judgeBreach(run, query);
    confirmReplay(failure.has_value());
    return *failure;
  };
  return inquire(query.objectId(0), inquiry, query, caps);
}

} // namespace parley
