#include "backend/systems/search/Configuration.h"

namespace parley {

using Kind = LocalMove::Kind;

void Configuration::unpackThreads() {
  const Layout &layout = space.layout;
  size_t processes = space.tables.threads.size();
  threads.resize(processes);
  for (uint32_t index = 0; index < processes; ++index) {
    threads[index].table = index;
    threads[index].local = layout.get(packed(), Layout::Local, index);
  }
  for (uint32_t index = processes; index < layout.count(Layout::Parent); ++index) {
    // The field is 0 in an empty slot; adding 2 takes `noParent` to 1.
    uint32_t parent = layout.get(packed(), Layout::Parent, index);
    if (parent == 0)
      break;
    threads.push_back(
        {{layout.get(packed(), Layout::Table, index), layout.get(packed(), Layout::Local, index),
          parent - 2, layout.get(packed(), Layout::Handle, index)}});
  }
}

void Configuration::prepareThread(const Packed *state, uint32_t table, LocalId local) {
  space.tabulator.expand(table, local);
  // The table moves as it grows.
  auto inputs = [&]() -> auto & { return space.tables.threads[table].states[local].inputs; };
  for (uint32_t index = 0; index < inputs().size(); ++index) {
    uint32_t channel = inputs()[index].channel;
    if (channel < space.queues.size() && !isEmptyIn(state, channel))
      space.tabulator.listen(table, local, index, queueIn(state, channel).head);
  }
}

void Configuration::prepare(const Packed *state) {
  words.assign(state, state + space.layout.words());
  unpackThreads();
  for (const Thread &thread : threads) {
    prepareThread(packed(), thread.table, thread.local);
    auto listed = [&]() -> auto & {
      return space.tables.threads[thread.table].states[thread.local].moves;
    };
    for (size_t index : llvm::seq(listed().size()))
      if (!resolve(listed()[index]))
        space.tabulator.resolve(thread.table, thread.local, listed()[index],
                                space.sharedValuesOf(packed()));
  }
}

Configuration::ThreadList Configuration::obstacles(uint32_t thread, const LocalMove &move) const {
  ThreadList found;
  if (move.kind == Kind::Join) {
    for (auto [index, child] : llvm::enumerate(threads))
      if (child.parent == thread && child.state->status != LocalState::Status::Finished &&
          (move.subject == LocalMove::noHandle || move.subject == child.handle))
        found.push_back(index);
    return found;
  }
  LockId lock(move.subject);
  const Vocabulary &vocabulary = space.tabulator.frames.vocabulary;
  bool nests = vocabulary.families[vocabulary.locks[lock]].lockKind == Family::LockKind::Reentrant;
  auto excludes = [&](const Hold &hold) {
    return hold.lock == lock && !(hold.readSide && move.readSide);
  };
  for (auto [index, other] : llvm::enumerate(threads))
    if ((move.readSide && other.state->queuedFor == lock) ||
        (!(nests && index == thread) && llvm::any_of(other.state->holds, excludes)))
      found.push_back(index);
  return found;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Configuration::addReceives(const LocalState &state) {
  for (const Input &input : state.inputs) {
    if (isEmpty(input.channel))
      continue;
    llvm::ArrayRef<LocalMove> receives = input.movesOn(queue(input.channel).head);
    if (receives.empty() && !space.tables.complete)
      return false;
    for (const LocalMove &receive : receives)
      if (receive.target != nowhere)
        moves.push_back(&receive);
  }
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Configuration::isEnabled(uint32_t index, const LocalMove &move) {
  if (move.kind == Kind::Send) {
    if (!isFull(move.subject))
      return true;
    threads[index].isHeldUp = true;
    met.add({space.tables.channels[move.subject].id});
    return false;
  }
  if (move.kind == Kind::Spawn &&
      threads.size() - space.tables.threads.size() >= space.plan.limits.threads) {
    threads[index].isHeldUp = true;
    met.threads = true;
    return false;
  }
  if (move.kind == Kind::Acquire || move.kind == Kind::Join || move.kind == Kind::Queue)
    return obstacles(index, move).empty() != (move.kind == Kind::Queue);
  return move.target != nowhere;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Configuration::addMoves(uint32_t index) {
  Thread &thread = threads[index];
  thread.isHeldUp = false;
  thread.sharedUses = {};
  thread.firstMove = moves.size();
  if (!addReceives(*thread.state))
    return false;
  for (const LocalMove &listed : thread.state->moves) {
    const LocalMove *move = resolve(listed);
    if (!move)
      return false;
    if (move != &listed)
      thread.sharedUses |= move->footprint;
    if (isEnabled(index, *move))
      moves.push_back(move);
  }
  thread.lastMove = moves.size();
  return true;
}

bool Configuration::hearsNothing(const Packed *state, const Stance &stance) const {
  return llvm::none_of(stance.ears, [&](const Stance::Ear &ear) {
    return !isEmptyIn(state, ear.channel) &&
           llvm::binary_search(ear.messages, queueIn(state, ear.channel).head);
  });
}

bool Configuration::load(const Packed *state) {
  if (space.queues.size() < space.tables.channels.size())
    return false;
  words.assign(state, state + space.layout.words());
  unpackThreads();
  moves.clear();
  met = {};
  hasFailed = hasWaiting = false;
  for (Thread &thread : threads) {
    thread.state = &space.tables.threads[thread.table].states[thread.local];
    if (thread.state->status == LocalState::Status::Active)
      continue;
    if (thread.state->status == LocalState::Status::Pending)
      return false;
    hasFailed |= thread.state->status == LocalState::Status::Failed;
    met.depth |= thread.state->status == LocalState::Status::TooDeep;
  }
  for (uint32_t index = 0; index < threads.size(); ++index) {
    if (!addMoves(index))
      return false;
    if (!space.plan.stances)
      continue;
    Thread &thread = threads[index];
    thread.canBeBlocked = false;
    for (const Stance &stance : thread.state->stances) {
      bool blocked = isBlocked(thread, stance);
      thread.canBeBlocked |= blocked;
      hasWaiting |= blocked && !stance.atEnd;
    }
  }
  return true;
}

bool Configuration::hasMessages() const {
  return llvm::any_of(llvm::seq<uint32_t>(0, space.queues.size()),
                      [&](uint32_t channel) { return !isEmpty(channel); });
}

} // namespace parley
