#include "backend/systems/search/Expander.h"

#include "backend/systems/search/Orbits.h"

#include <bit>

namespace parley {

using Kind = LocalMove::Kind;

bool Expander::load(const Packed *state) {
  if (now.load(state))
    return true;
  if (!mayGrow)
    return false;
  now.prepare(state);
  return !lacksChannels() && now.load(state);
}

/// Whether the tables have come to a channel that the layout has no field for.
bool Expander::lacksChannels() {
  if (space.queues.size() >= space.tables.channels.size())
    return false;
  demands = {{Layout::Queue, uint32_t(space.tables.channels.size() - 1)}};
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Expander::set(Packed *state, Layout::Part part, uint32_t index,
                                                uint32_t value) {
  if (space.layout.set(state, part, index, value)) [[likely]]
    return true;
  demands = {{part, index, value}};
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

inline bool Expander::setShared(Packed *state, const SharedWrites &writes) {
  bool fits = true;
  for (auto [slot, code] : writes)
    fits &= space.layout.set(state, Layout::Shared, slot, code);
  if (fits) [[likely]]
    return true;
  // One step can fill a large array, whose fields must not be widened one by one.
  demands.clear();
  for (auto [slot, code] : writes)
    demands.push_back({Layout::Shared, slot, code});
  return false;
}

/// Resets the shared values that no thread needs after the move, so that states which differ only
/// in those are one.
inline void Expander::forgetNeedless(Packed *state, uint32_t thread, const LocalMove &move,
                                     LocalId target) const {
  const auto &states = space.tables.threads[now.threads[thread].table].states;
  uint64_t needless =
      (now.threads[thread].state->needs | move.footprint.writes) & ~states[target].needs;
  if (needless == 0)
    return;
  if (move.kind == Kind::Spawn)
    needless &= ~states[move.operand].needs;
  for (auto [index, other] : llvm::enumerate(now.threads))
    if (index != thread)
      needless &= ~other.state->needs;
  for (; needless != 0; needless &= needless - 1)
    for (uint32_t slot = std::countr_zero(needless); slot < space.layout.count(Layout::Shared);
         slot += Footprint::bits)
      space.layout.set(state, Layout::Shared, slot, 0);
}

bool Expander::setLineup(Packed *state) {
  if (lineup.slots.size() > space.layout.count(Layout::Local)) {
    demands = {{Layout::Local, uint32_t(lineup.slots.size() - 1)}};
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

inline Expander::Cause Expander::causeOf(uint32_t process, const LocalMove &move) const {
  return {process,
          move.kind == Kind::Send ? space.tables.channels[move.subject].receiver : process};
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
  if (move.writes && !setShared(state, *move.writes))
    return false;
  if (space.traits.sharesVariables && space.plan.reduction != Plan::Reduction::None)
    forgetNeedless(state, thread, move, target);
  if (space.traits.spawns) {
    lineup.follow(now, thread, move, target);
    if (transitions)
      transitions->back().origins = lineup.origins;
    return setLineup(state);
  }
  if (space.plan.skipsForced)
    causes.push_back(causeOf(thread, move));
  return true;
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

inline std::optional<Expansion>
Expander::fireChosen(uint32_t focus, llvm::ArrayRef<uint32_t> demanded, std::vector<Packed> &out) {
  Expansion expansion = {.hasWaiting = now.hasWaiting, .met = now.met};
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
  return fits ? std::optional(expansion) : std::nullopt;
}

/// The move of a process that has just one, is a stubborn set by itself, and is key; or else null.
/// Gives nothing if the tables lack something. A send into a channel that is in use is left to
/// `Stubborn`, which would rather let the receiver go first.
LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<const LocalMove *>
Expander::findForcedMove(const Packed *state, uint32_t process) const {
  const LocalState &local =
      space.tables.threads[process].states[space.layout.get(state, Layout::Local, process)];
  if (local.status == LocalState::Status::Pending)
    return std::nullopt;
  if (local.moves.size() > 1 || local.status != LocalState::Status::Active)
    return nullptr;
  const LocalMove *only = local.moves.empty() ? nullptr : &local.moves.front();
  if (only && only->kind == Kind::Send && !now.isEmptyIn(state, only->subject))
    return nullptr;
  for (const Input &input : local.inputs)
    if (now.isEmptyIn(state, input.channel) && !(space.tables.complete && input.moves.empty()))
      return nullptr;
  for (const Input &input : local.inputs) {
    llvm::ArrayRef<LocalMove> receives = input.movesOn(now.queueIn(state, input.channel).head);
    if (receives.empty() && !space.tables.complete)
      return std::nullopt;
    for (const LocalMove &receive : receives)
      if (receive.target != nowhere && std::exchange(only, &receive))
        return nullptr;
  }
  for (const Stance &stance : local.stances)
    if (stance.keeps != Stance::Keeps::All && now.hearsNothing(state, stance))
      return nullptr;
  return only;
}

/// The same, but it makes the tables grow if it may.
inline std::optional<const LocalMove *> Expander::forcedMove(const Packed *state,
                                                             uint32_t process) {
  std::optional<const LocalMove *> move;
  while (!(move = findForcedMove(state, process)) && mayGrow) {
    now.prepareThread(state, process, space.layout.get(state, Layout::Local, process));
    if (lacksChannels())
      break;
  }
  return move;
}

/// Lets the processes that a move concerns make their forced moves.
inline bool Expander::runForced(Packed *state, Cause cause, Transition *transition) {
  // Forced moves can go round in a circle.
  size_t movesLeft = 16 + 8 * space.tables.threads.size();
  awakened.clear();
  while (movesLeft-- > 0) {
    uint32_t process = cause.receiver;
    if (cause.process != process)
      awakened.push_back(cause.process);
    std::optional<const LocalMove *> found;
    while ((found = forcedMove(state, process)) == nullptr && !awakened.empty())
      process = awakened.pop_back_val();
    if (!found || !*found)
      return found.has_value();

    const LocalMove &move = **found;
    if (transition)
      transition->firings.push_back(
          {process, process, space.layout.get(state, Layout::Local, process), move});
    if (!set(state, Layout::Local, process, move.target) || !passMessage(state, move))
      return false;
    cause = causeOf(process, move);
  }
  return true;
}

inline bool Expander::sortMembers(Packed *state, Transition *transition) {
  for (Orbits *orbits : space.plan.orbits) {
    if (std::optional<Layout::Demand> lack = orbits->sortMembers(state, space)) {
      demands = {*lack};
      return false;
    }
    if (transition)
      transition->permutations.push_back(orbits->lastPermutation().vec());
  }
  return true;
}

/// This comes last, as it makes the tables grow, and `now` points into them.
bool Expander::finishSuccessors(llvm::MutableArrayRef<Packed> successors) {
  if (!space.plan.skipsForced && space.plan.orbits.empty())
    return true;
  size_t width = space.layout.words();
  for (size_t index = 0; index * width < successors.size(); ++index) {
    Packed *state = &successors[index * width];
    Transition *transition = transitions ? &(*transitions)[index] : nullptr;
    if ((space.plan.skipsForced && !runForced(state, causes[index], transition)) ||
        !sortMembers(state, transition))
      return false;
  }
  return true;
}

std::optional<Expansion> Expander::expand(uint32_t focus, llvm::ArrayRef<uint32_t> demanded,
                                          std::vector<Packed> &out) {
  size_t before = out.size();
  causes.clear();
  std::optional<Expansion> expansion = fireChosen(focus, demanded, out);
  if (expansion && finishSuccessors(llvm::MutableArrayRef(out).drop_front(before)))
    return expansion;
  out.resize(before);
  return std::nullopt;
}

} // namespace parley
