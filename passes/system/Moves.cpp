// The part of `Tabulator` that turns one step of the code into a move.

#include "ir/support/Text.h"
#include "passes/system/Tabulator.h"

namespace parley {

uint32_t Tabulator::channelOf(ProcessId sender, ProcessId receiver, SignalId signal) {
  ChannelId id = vocabulary.channel(sender, receiver, signal);
  auto [entry, isNew] = channelIndexes.try_emplace(id, built.channels.size());
  if (isNew)
    built.channels.push_back({id, tableOfProcess.at(sender), tableOfProcess.at(receiver)});
  return entry->second;
}

uint32_t Tabulator::messageOf(uint32_t channel, Message message) {
  std::vector<Message> &messages = built.channels[channel].messages;
  auto [entry, isNew] =
      messageIndexes.try_emplace({channel, message.label, message.tag}, messages.size());
  if (isNew)
    messages.push_back(message);
  return entry->second;
}

uint32_t Tabulator::valuationOf(const Values &values) {
  return valuations.intern(llvm::SmallVector<uint32_t, 8>(llvm::ArrayRef(values))).id;
}

void Tabulator::addStep(uint32_t table, const Stack &offer, uint32_t index, LocalState &state) {
  const Instruction &instruction = frames.at(offer.back());
  if (instruction.kind == Instruction::Kind::Receive) {
    ProcessId self = built.threads[table].process;
    Operands operands = frames.operands(offer.back(), self);
    state.inputs.reserve(operands.peers.size());
    for (ProcessId sender : operands.peers)
      state.inputOn(channelOf(sender, self, instruction.signal));
    return;
  }
  Values none;
  LocalMove move =
      instruction.touchesShared
          ? LocalMove{.kind = LocalMove::Kind::Shared, .footprint = footprints.ofStep(offer.back())}
          : makeStep(table, offer, state.holds, none);
  move.offer = index;
  state.moves.push_back(move);
}

/// `move` has its kind, side and subject, and `after` is the stack if the step succeeds.
void Tabulator::makeLockStep(uint32_t table, const Stack &offer, Stack after, Holds holds,
                             LocalMove &move) {
  LockId lock(move.subject);
  move.footprint.locks = Footprint::of(lock).locks;
  auto *hold = llvm::partition_point(holds, [&](const Hold &other) {
    return std::pair(other.lock, other.readSide) < std::pair(lock, move.readSide);
  });
  bool isHeld = hold != holds.end() && hold->lock == lock && hold->readSide == move.readSide;

  if (move.kind == LocalMove::Kind::Release) {
    if (!isHeld)
      throw Fault{move.loc, quote(vocabulary.spell(lock)) + " is released but not held"};
    if (--hold->count == 0)
      holds.erase(hold);
    move.target = arrive(table, after, holds);
    return;
  }
  if (move.kind == LocalMove::Kind::Try) {
    Stack refused = offer;
    refused.back() = frames.refuse(offer.back());
    move.operand = arrive(table, refused, holds);
  }
  bool nests = move.readSide ||
               vocabulary.families[vocabulary.locks[lock]].lockKind == Family::LockKind::Reentrant;
  if (!isHeld) {
    holds.insert(hold, {lock, move.readSide});
  } else if (nests && ++hold->count > options.depth) {
    move.target = stand(table, {.kind = Position::Kind::TooDeep, .stack = std::move(after)}, holds);
    return;
  }
  move.target = arrive(table, after, holds);
}

LocalMove Tabulator::makeStep(uint32_t table, const Stack &offer, const Holds &holds,
                              Values &shared) try {
  using Kind = LocalMove::Kind;
  const Frame &frame = offer.back();
  const Instruction &instruction = frames.at(frame);
  ProcessId self = built.threads[table].process;
  LocalMove move = {.kind = Kind::Plain,
                    .readSide = instruction.readSide,
                    .loc = instruction.loc,
                    .footprint = footprints.ofStep(frame)};
  if (instruction.kind == Instruction::Kind::Atomic && !frames.isOpen(frame, shared))
    return move;
  Operands operands = frames.operands(frame, self, shared);
  Stack after = offer;
  after.back() = frames.perform(frame, shared);

  switch (instruction.kind) {
  case Instruction::Kind::Send: {
    LabelId label = vocabulary.label(instruction.signal, operands.values);
    move.kind = Kind::Send;
    move.subject = channelOf(self, operands.peers.front(), instruction.signal);
    move.operand = messageOf(move.subject, {label, operands.tag});
    move.event = vocabulary.send(self, label, operands.peers.front());
    break;
  }
  case Instruction::Kind::Do:
    move.event = vocabulary.action(self, vocabulary.label(instruction.signal, operands.values));
    break;
  case Instruction::Kind::Read:
  case Instruction::Kind::Write:
    move.kind = Kind::Touch;
    move.subject = operands.resource.index;
    move.readSide = instruction.kind == Instruction::Kind::Read;
    break;
  case Instruction::Kind::Spawn:
    move.kind = Kind::Spawn;
    move.subject = handleOf(offer.size(), instruction.handle);
    move.operand = arrive(table, {frames.enter(instruction.callee, operands.values)}, {});
    break;
  case Instruction::Kind::Join:
    move.kind = Kind::Join;
    move.subject = handleOf(offer.size(), instruction.handle);
    break;
  default:
    break;
  }
  if (!operands.lock) {
    move.target = arrive(table, after, holds);
    return move;
  }
  move.kind = instruction.kind == Instruction::Kind::Acquire   ? Kind::Acquire
              : instruction.kind == Instruction::Kind::Release ? Kind::Release
                                                               : Kind::Try;
  move.subject = operands.lock.index;
  makeLockStep(table, offer, std::move(after), holds, move);
  return move;
} catch (Fault &fault) {
  return {.kind = LocalMove::Kind::Failing,
          .target = fail(table, offer, holds, std::move(fault)),
          .footprint = footprints.ofStep(offer.back())};
}

void Tabulator::listen(uint32_t table, LocalId id, uint32_t inputIndex, uint32_t message) {
  auto input = [&]() -> Input & { return built.threads[table].states[id].inputs[inputIndex]; };
  if (built.complete || !input().movesOn(message).empty())
    return;
  uint32_t channel = input().channel;
  ProcessId self = built.threads[table].process;
  ProcessId sender = built.threads[built.channels[channel].sender].process;
  auto [labelId, tag] = built.channels[channel].messages[message];
  Label label = vocabulary.labels[labelId];
  Holds holds = built.threads[table].states[id].holds;

  LocalMove move = {.kind = LocalMove::Kind::Receive, .subject = channel, .operand = message};
  llvm::SmallVector<LocalMove, 1> moves;
  std::vector<Stack> offers = offersOf(table, id);
  for (auto [index, offer] : llvm::enumerate(offers)) {
    const Instruction &instruction = frames.at(offer.back());
    if (instruction.kind != Instruction::Kind::Receive || instruction.signal != label.signal)
      continue;
    Operands operands = frames.operands(offer.back(), self);
    if (!llvm::is_contained(operands.peers, sender) || !operands.accepts(label.values, tag))
      continue;
    offer.back() = frames.receive(std::move(offer.back()), sender, label.values, tag);
    move.target = arrive(table, offer, holds);
    move.offer = index;
    move.event = vocabulary.receive(self, labelId, sender);
    move.loc = instruction.loc;
    moves.push_back(move);
  }
  if (moves.empty())
    moves.push_back(move);
  entries += moves.size();
  LocalMoves &known = input().moves;
  known.insert(known.begin() + (input().movesOn(message).begin() - known.data()), moves.begin(),
               moves.end());
}

void Tabulator::resolve(uint32_t table, LocalId id, uint32_t offer, uint32_t valuation) {
  if (resolved(table, id, offer, valuation))
    return;
  budget.check();
  Values shared = valuesOf(valuation);
  Holds holds = built.threads[table].states[id].holds;
  LocalMove move = makeStep(table, offersOf(table, id)[offer], holds, shared);
  move.offer = offer;
  if (move.isStep())
    move.valuation = valuationOf(shared);
  ++entries;
  resolutions[{table, id, offer, valuation}] = &resolvedMoves.emplace_back(move);
}

} // namespace parley
