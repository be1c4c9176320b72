#include "backend/systems/greedy/Walk.h"

#include "backend/systems/greedy/Greedy.h"

namespace parley::greedy {
namespace {

/// The lower the better: receives, then moves on no channel, then sends by the channel's length.
/// A process that might also wait comes later, as that is one more way to follow.
uint64_t reluctanceToMove(const Stand &stand, uint32_t process, const Options &options) {
  uint64_t reluctance = 0;
  for (const LocalMove &move : stand.stateOf(process).moves)
    if (Port port = Stand::portOf(move); llvm::is_contained(options.ready, port))
      reluctance =
          std::max<uint64_t>(reluctance, port == localPort ? 1 : 2 + stand.queue(port).length);
  return 2 * reluctance + (options.listens || !options.full.empty());
}

/// It does no harm to lose track of messages that will never be read. That is likeliest if the
/// receiver has passed over its moves, and least likely if only the bound holds it up.
uint64_t reluctanceToOverflow(const Stand &stand, uint32_t channel, uint32_t receiver) {
  constexpr uint64_t lastResort = UINT32_MAX;
  if (stand.hasOverflowed(channel))
    return lastResort;
  if (!stand.optionsOf(receiver).full.empty())
    return lastResort + 3;
  return lastResort + (stand.hasPassedOverAny(receiver) ? 1 : 2);
}

} // namespace

size_t tableLimit(const System &system) {
  constexpr size_t spare = 20'000;
  constexpr size_t most = 5'000'000;
  // Each receive is tried on each message of its channel.
  size_t limit = spare;
  for (const Body &body : system.bodies)
    limit += body.code.size() * body.code.size();
  return std::min(limit, most);
}

Walk::Walk(const Tables &tables, uint32_t bound, Budget &budget)
    : board(tables, bound), budget(budget) {
  stands.intern(Stand(board).packed());
}

std::optional<Walk::Turn> Walk::turnOf(const Stand &stand, uint32_t process) const {
  Options options = stand.optionsOf(process);
  if (!options.ready.empty())
    return Turn{process, options.ready, options.listens || !options.full.empty(),
                reluctanceToMove(stand, process, options)};
  std::optional<Turn> best;
  for (Port port : options.full) {
    uint64_t reluctance = reluctanceToOverflow(stand, port, board.tables.channels[port].receiver);
    if (!best || reluctance < best->reluctance)
      best = {process, {port}, options.listens || options.full.size() > 1, reluctance};
  }
  return best;
}

std::optional<Walk::Turn> Walk::pick(const Stand &stand, llvm::ArrayRef<bool> isLeftOut) const {
  std::optional<Turn> best;
  for (uint32_t process = 0; process < stand.processCount(); ++process) {
    if (!isLeftOut.empty() && isLeftOut[process])
      continue;
    std::optional<Turn> turn = turnOf(stand, process);
    if (turn && (!best || turn->reluctance < best->reluctance))
      best = std::move(turn);
  }
  return best;
}

void Walk::add(State source, const Stand &target, EventId event, Loc loc) {
  auto [id, isNew] = stands.intern(target.packed());
  if (isNew) {
    budget.addStates();
    graph.addState();
  }
  graph.addMove(source, event ? event.index : epsilon, id, loc);
}

void Walk::expand(State state, const Turn &turn, bool mayStop) {
  Stand stand = standAt(state);
  auto fire = [&](const LocalMove &move) {
    if (move.target != nowhere && llvm::is_contained(turn.ports, Stand::portOf(move)))
      add(state, stand.after(turn.process, move), move.event, move.loc);
  };
  for (const Input &input : stand.stateOf(turn.process).inputs)
    llvm::for_each(stand.receivesOn(input), fire);
  llvm::for_each(stand.stateOf(turn.process).moves, fire);
  if (mayStop || turn.hasOtherPorts)
    add(state, stand.passingOver(turn.process, turn.ports));
}

} // namespace parley::greedy
