#include "backend/systems/StuckThreads.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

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
    if (now.isEmpty(ear.channel) && !visit(now.space.tables.channels[ear.channel].sender))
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
  if (move.kind == LocalMove::Kind::Acquire || move.kind == LocalMove::Kind::Join) {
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

} // namespace parley
