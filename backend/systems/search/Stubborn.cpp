#include "backend/systems/search/Stubborn.h"

#include <numeric>

namespace parley {

using Kind = LocalMove::Kind;

bool Stubborn::isKey(uint32_t thread) const {
  const Plan &plan = now.space.plan;
  return now.threads[thread].canMove() && !now.threads[thread].canBeBlocked &&
         !(plan.isWatched && plan.isWatched(now, thread));
}

/// Few moves are best, and of those the ones that keep the queues short.
inline Stubborn::Weight Stubborn::weigh(const Configuration::Thread &thread) const {
  Weight weight = thread.isHeldUp;
  for (const LocalMove *move : now.enabled(thread))
    weight += move->kind == Kind::Send ? 2 + 2 * now.queue(move->subject).length : 1;
  return weight;
}

inline void Stubborn::include(uint32_t thread) {
  if (std::exchange(includedIn[thread], attempt) != attempt)
    members.push_back(thread);
}

/// Includes one thread that blocks the move, if that will do. Otherwise gives the locks whose other
/// users the move is tied to.
inline uint64_t Stubborn::contestedLocks(uint32_t thread, const LocalMove &move) {
  const Traits &traits = now.space.traits;
  // Only a `try` or a waiting writer can tell whether a lock has been released yet.
  bool releasesShow = traits.tries || traits.readWriteLocks;
  if (move.kind == Kind::Join || (move.kind == Kind::Acquire && !releasesShow)) {
    Configuration::ThreadList obstacles = now.obstacles(thread, move);
    if (!obstacles.empty()) {
      include(obstacles.front());
      return 0;
    }
  }
  return move.kind == Kind::Release && !releasesShow ? 0 : move.footprint.locks;
}

/// The ties through locks, shared variables and children.
inline void Stubborn::includeRivals(uint32_t thread) {
  Footprint footprint = now.threads[thread].sharedUses;
  for (const LocalMove &move : now.threads[thread].state->moves)
    footprint.locks |= contestedLocks(thread, move);
  if (footprint.empty())
    return;
  now.space.budget.check();
  for (auto [index, other] : llvm::enumerate(now.threads))
    if (footprint.conflictsWith(other.state->future))
      include(index);
}

/// Those of the full channels that the thread would send on.
void Stubborn::includeReceivers(const Configuration::Thread &thread) {
  for (const LocalMove &listed : thread.state->moves) {
    const LocalMove &move = *now.resolve(listed);
    if (move.kind == Kind::Send && now.isFull(move.subject))
      include(now.space.tables.channels[move.subject].receiver);
  }
}

inline void Stubborn::includeTies(uint32_t index) {
  const Tables &tables = now.space.tables;
  const Configuration::Thread &thread = now.threads[index];
  for (const Input &input : thread.state->inputs)
    if (now.isEmpty(input.channel) && !(tables.complete && input.moves.empty()))
      include(tables.channels[input.channel].sender);
  if (thread.isHeldUp)
    includeReceivers(thread);
  if (!now.space.traits.isTabular())
    includeRivals(index);
}

/// Closes `members` under ties and gives their weight, or stops if that cannot be below `limit`.
Stubborn::Weight Stubborn::close(Weight limit) {
  Weight weight = 0;
  for (size_t next = 0; next < members.size(); ++next) {
    uint32_t thread = members[next];
    weight += weigh(now.threads[thread]);
    // A set that includes an earlier seed includes all of that seed's set.
    if (weight >= limit || (next > 0 && seededIn[thread] >= firstAttempt))
      return unlimited;
    if (members.size() < now.threads.size())
      includeTies(thread);
  }
  return weight;
}

void Stubborn::findWhoMustMove() {
  mustMove.clear();
  for (const Configuration::Thread &thread : now.threads)
    mustMove.push_back(!thread.state->isAtEnd());
  for (auto [index, channel] : llvm::enumerate(now.space.tables.channels))
    if (!now.isEmpty(index))
      mustMove[channel.receiver] = true;
}

llvm::ArrayRef<uint32_t> Stubborn::choose(uint32_t focus, llvm::ArrayRef<uint32_t> demanded) {
  const Plan &plan = now.space.plan;
  bool completes = plan.reduction == Plan::Reduction::Completions;
  size_t count = now.threads.size();
  includedIn.resize(count);
  seededIn.resize(count);
  if (completes)
    findWhoMustMove();

  Weight lightest = unlimited;
  // Towards a complete run, a set with no move at all shows that there is none.
  Weight ideal = completes ? 0 : 1;
  firstAttempt = attempt + 1;
  uint32_t stride = plan.tieBreak == Plan::TieBreak::First ? 1 : count - 1;
  uint32_t seed = focus < count ? focus : 0;
  for (size_t tried = 0; tried < count && lightest > ideal; ++tried) {
    if (completes ? mustMove[seed] : isKey(seed)) {
      seededIn[seed] = ++attempt;
      members.clear();
      include(seed);
      if (Weight weight = close(lightest); weight < lightest) {
        lightest = weight;
        std::swap(best, members);
      }
    }
    seed += stride;
    seed -= seed >= count ? count : 0;
  }

  if (lightest == unlimited) {
    best.resize(count);
    std::iota(best.begin(), best.end(), 0);
  } else if (!demanded.empty()) {
    firstAttempt = ++attempt;
    members.clear();
    for (uint32_t thread : llvm::concat<const uint32_t>(llvm::ArrayRef(best), demanded))
      include(thread);
    close(unlimited);
    std::swap(best, members);
  }
  return best;
}

} // namespace parley
