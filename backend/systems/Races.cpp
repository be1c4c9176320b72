// The search for a race. Moving a thread that is not about to touch a resource does not undo one,
// so those threads are the keys of the reduction.

#include "backend/replay/Scenario.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/Trail.h"
#include "backend/systems/inquiry/Inquiry.h"

namespace parley {
namespace {

using Kind = LocalMove::Kind;

struct Access {
  uint32_t thread;
  const LocalMove *move;
};

std::optional<std::array<Access, 2>> findRace(const Configuration &now) {
  llvm::SmallVector<Access> accesses;
  for (auto [index, thread] : llvm::enumerate(now.threads)) {
    for (const LocalMove *move : now.enabled(thread)) {
      if (move->kind != Kind::Touch)
        continue;
      Access access = {uint32_t(index), move};
      for (Access earlier : accesses)
        if (earlier.thread != index && earlier.move->subject == move->subject &&
            !(earlier.move->readSide && move->readSide))
          return {{earlier, access}};
      accesses.push_back(access);
    }
  }
  return std::nullopt;
}

Outcome reportRace(Compiled &compiled, Search &search, const Query &query) {
  Trail trail(compiled, search, search.found());
  plain::SystemRun run = trail.replay(query);
  const Configuration &now = search.load(search.found());
  std::array<Access, 2> race = *findRace(now);
  for (Access access : race) {
    const Configuration::Thread &thread = now.threads[access.thread];
    Tabulator::Source source = compiled.tabulator.source(thread.table, thread.local);
    trail.comeTo(source.position.offers[access.move->offer], trail.numberOf(access.thread), run);
  }
  std::optional<Outcome> failure = run.race();
  confirmReplay(failure.has_value());
  return *failure;
}

} // namespace

Outcome searchRace(const Query &query, const Caps &caps) {
  const Traits &traits = traitsOf(query.objectId(0), query);
  if (!traits.touchesResources)
    return Outcome::holds();
  Inquiry inquiry = {Detail::Code, {TableOptions::Stops::Dropped}};
  // A thread that assigns to a shared variable could change what another is about to touch.
  inquiry.plan.reduction =
      traits.picksResources ? Plan::Reduction::None : Plan::Reduction::Extensions;
  inquiry.plan.lineup = Plan::Lineup::Sorted;
  inquiry.plan.goal = [](const Configuration &now) { return findRace(now).has_value(); };
  inquiry.plan.isWatched = [](const Configuration &now, uint32_t thread) {
    return llvm::any_of(now.enabled(now.threads[thread]),
                        [](const LocalMove *move) { return move->kind == Kind::Touch; });
  };
  inquiry.treatsAlike = anyFamily;
  inquiry.judge = [&](Compiled &compiled, Search &search) {
    return search.status() == Search::Status::Found ? reportRace(compiled, search, query)
                                                    : Outcome::holds();
  };
  return inquire(query.objectId(0), inquiry, query, caps);
}

} // namespace parley
