#include "backend/systems/search/Expander.h"

#include "backend/systems/search/Orbits.h"

namespace parley {

using Kind = LocalMove::Kind;

bool Expander::load(const Packed *state) {
  if (now.load(state))
    return true;
  if (!mayGrow)
    return false;
  now.prepare(state);
  demand = {Layout::Queue, uint32_t(space.tables.channels.size() - 1)};
  return now.load(state);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Expander::set(Packed *state, Layout::Part part, uint32_t index,
                                                uint32_t value) {
  if (space.layout.set(state, part, index, value)) [[likely]]
    return true;
  demand = {part, index, value};
  return false;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Expander::passMessage(Packed *state, const LocalMove &move) {
  if (move.kind != Kind::Send && move.kind != Kind::Receive)
    return true;
  Queues &queues = space.queues[move.subject];
  QueueId before = space.layout.get(state, Layout::Queue, move.subject);
  QueueId after =
      move.kind == Kind::Send ? queues.findLonger(before, move.operand) : queues[before].rest;
  if (after == Queues::unknown) [[unlikely]] {
    if (!mayGrow)
      return false;
    after = queues.makeLonger(before, move.operand);
  }
  return set(state, Layout::Queue, move.subject, after);
}

bool Expander::setLineup(Packed *state) {
  if (lineup.slots.size() > space.layout.count(Layout::Local)) {
    demand = {Layout::Local, uint32_t(lineup.slots.size() - 1)};
    return false;
  }
  size_t used = std::max(lineup.slots.size(), now.threads.size());
  for (uint32_t index = space.tables.threads.size(); index < used; ++index) {
    bool isTaken = index < lineup.slots.size();
    ThreadSlot slot = isTaken ? lineup.slots[index] : ThreadSlot();
    if (!set(state, Layout::Local, index, slot.local) ||
        !set(state, Layout::Table, index, slot.table) ||
        !set(state, Layout::Parent, index, isTaken ? slot.parent + 2 : 0) ||
        !set(state, Layout::Handle, index, slot.handle))
      return false;
  }
  return true;
}

/// Gives no move, and notes that the tables must grow before it is known whether there is one.
const LocalMove *Expander::postpone(const Packed *state) {
  unprepared.assign(state, state + space.layout.words());
  return nullptr;
}

/// The move of a process that has just one, is a stubborn set by itself, and is key. A send into a
/// channel that is in use is left to `Stubborn`, which would rather let the receiver go first.
inline const LocalMove *Expander::forcedMove(const Packed *state, uint32_t process) {
  const LocalState &local =
      space.tables.threads[process].states[space.layout.get(state, Layout::Local, process)];
  if (local.status == LocalState::Status::Pending)
    return postpone(state);
  if (local.moves.size() > 1 || local.status != LocalState::Status::Active)
    return nullptr;
  const LocalMove *only = local.moves.empty() ? nullptr : &local.moves.front();
  if (only && only->kind == Kind::Send &&
      (now.queueIn(state, only->subject).length > 0 || space.plan.limits.messages == 0))
    return nullptr;
  for (const Input &input : local.inputs)
    if (now.queueIn(state, input.channel).length == 0 &&
        !(space.tables.complete && input.moves.empty()))
      return nullptr;
  for (const Input &input : local.inputs) {
    llvm::ArrayRef<LocalMove> receives = input.movesOn(now.queueIn(state, input.channel).head);
    if (receives.empty() && !space.tables.complete)
      return postpone(state);
    for (const LocalMove &receive : receives)
      if (receive.target != nowhere && std::exchange(only, &receive))
        return nullptr;
  }
  for (const Stance &stance : local.stances)
    if (stance.keeps != Stance::Keeps::All && now.hearsNothing(state, stance))
      return nullptr;
  return only;
}

/// After `process` has made `move`, lets the processes that it concerns make their forced moves.
bool Expander::runForced(Packed *state, uint32_t process, const LocalMove *move) {
  // Forced moves can go round in a circle.
  size_t movesLeft = 16 + 8 * space.tables.threads.size();
  awakened.clear();
  while (movesLeft-- > 0) {
    if (move->kind == Kind::Send) {
      awakened.push_back(process);
      process = space.tables.channels[move->subject].receiver;
    }
    while (!(move = forcedMove(state, process))) {
      if (!unprepared.empty())
        return false;
      if (awakened.empty())
        return true;
      process = awakened.back();
      awakened.pop_back();
    }
    if (transitions)
      transitions->back().firings.push_back(
          {process, process, space.layout.get(state, Layout::Local, process), *move});
    if (!set(state, Layout::Local, process, move->target) || !passMessage(state, *move))
      return false;
  }
  return true;
}

inline bool Expander::fire(Packed *state, uint32_t thread, const LocalMove &move) {
  LocalId target = move.target;
  if (move.kind == Kind::Try && !now.obstacles(thread, move).empty())
    target = move.operand;
  if (transitions) [[unlikely]] {
    Firing firing = {thread, now.threads[thread].table, now.threads[thread].local, move};
    firing.move.target = target;
    transitions->push_back({{firing}});
  }
  if (!set(state, Layout::Local, thread, target) || !passMessage(state, move))
    return false;
  if (move.valuation && !set(state, Layout::Shared, 0, *move.valuation))
    return false;
  if (space.traits.spawns) {
    lineup.follow(now, thread, move, target);
    if (transitions)
      transitions->back().origins = lineup.origins;
    return setLineup(state);
  }
  return !space.plan.skipsForced || runForced(state, thread, &move);
}

inline bool Expander::addSuccessors(uint32_t thread, std::vector<Packed> &out) {
  size_t width = space.layout.words();
  for (const LocalMove *move : now.enabled(now.threads[thread])) {
    for (size_t word = 0; word < width; ++word)
      out.push_back(now.packed()[word]);
    if (!fire(&out[out.size() - width], thread, *move))
      return false;
  }
  return true;
}

/// This comes last, as it makes the tables grow, and `now` points into them.
bool Expander::sortMembers(size_t first, std::vector<Packed> &out) {
  for (size_t word = first; word < out.size(); word += space.layout.words()) {
    if (std::optional<Layout::Demand> lack = space.plan.orbits->sortMembers(&out[word], space)) {
      demand = *lack;
      return false;
    }
  }
  return true;
}

std::optional<Expansion> Expander::expand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                          std::vector<Packed> &out) {
  while (true) {
    unprepared.clear();
    std::optional<Expansion> expansion = tryToExpand(focus, demanded, out);
    if (unprepared.empty() || !mayGrow)
      return expansion;
    // The tables move as they grow, so the expansion starts again.
    llvm::SmallVector<Packed> state(now.packed(), now.packed() + space.layout.words());
    now.prepare(unprepared.data());
    if (!load(state.data()))
      return std::nullopt;
    if (transitions)
      transitions->clear();
  }
}

std::optional<Expansion> Expander::tryToExpand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                               std::vector<Packed> &out) {
  size_t before = out.size();
  Expansion expansion = {.met = now.met};
  bool fits = true;
  auto add = [&](uint32_t thread) {
    fits = fits && addSuccessors(thread, out);
    expansion.successors += now.enabled(now.threads[thread]).size();
  };

  if (space.plan.reduction == Plan::Reduction::None) {
    for (uint32_t thread = 0; thread < now.threads.size(); ++thread)
      add(thread);
  } else {
    llvm::ArrayRef<uint32_t> chosen = stubborn.choose(focus, demanded);
    for (bool key : {true, false}) {
      expansion.keySuccessors = expansion.successors;
      for (uint32_t thread : chosen)
        if (stubborn.isKey(thread) == key)
          add(thread);
    }
    expansion.isFull = expansion.successors == now.moveCount();
    // On the way to a complete run, only the chosen threads can be missed.
    if (space.plan.reduction == Plan::Reduction::Completions && !now.met.depth &&
        llvm::none_of(chosen, [&](uint32_t thread) { return now.threads[thread].isHeldUp; }))
      expansion.met = {};
  }
  if (fits && (!space.plan.orbits || sortMembers(before, out)))
    return expansion;
  out.resize(before);
  return std::nullopt;
}

} // namespace parley
