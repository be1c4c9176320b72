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

uint32_t Tabulator::messageOf(uint32_t channel, const Message &message) {
  llvm::SmallVector<uint32_t, 8> key = {channel, message.label.index, uint32_t(message.tag)};
  for (LabelId alternative : message.alternatives)
    key.push_back(alternative.index);
  auto [id, isNew] = messageIds.intern(key);
  if (isNew) {
    messageIndexes.push_back(built.channels[channel].messages.size());
    built.channels[channel].messages.push_back(message);
  }
  return messageIndexes[id];
}

LocalMove Tabulator::finish(const DraftMove &draft) {
  LocalMove move = draft.move;
  if (move.kind == LocalMove::Kind::Send)
    move.operand = messageOf(move.subject, draft.message);
  return move;
}

void Tabulator::addInputs(uint32_t table, const Stack &receive, LocalState &state) {
  ProcessId self = built.threads[table].process;
  Operands operands = frames.operands(receive.back(), self);
  state.inputs.reserve(operands.peers.size());
  for (ProcessId sender : operands.peers)
    state.inputOn(channelOf(sender, self, frames.at(receive.back()).signal));
}

void Tabulator::addSteps(uint32_t table, llvm::ArrayRef<Stack> offers, bool onlyReceives,
                         LocalState &state) {
  llvm::SmallVector<DraftMove, 4> drafts;
  for (auto [index, offer] : llvm::enumerate(offers)) {
    const Instruction &instruction = frames.at(offer.back());
    if (instruction.kind == Instruction::Kind::Receive) {
      addInputs(table, offer, state);
      continue;
    }
    if (onlyReceives)
      continue;
    if (instruction.touchesShared)
      drafts.push_back({{.kind = LocalMove::Kind::Shared,
                         .subject = resolved.addTree(),
                         .footprint = footprints.ofStep(offer.back())}});
    else
      drafts.push_back(makeStep(table, offer, state.holds));
    drafts.back().move.offer = index;
  }
  if (bundler)
    bundler->bundle(drafts);
  state.moves.reserve(state.moves.size() + drafts.size());
  for (const DraftMove &draft : drafts)
    state.moves.push_back(finish(draft));
}

uint32_t Tabulator::offerToSend(uint32_t table, LocalId state, const LocalMove &send,
                                LabelId label) {
  int32_t tag = built.channels[send.subject].messages[send.operand].tag;
  Holds holds = built.threads[table].states[state].holds;
  std::vector<Stack> offers = offersOf(table, state);
  for (auto [index, offer] : llvm::enumerate(offers)) {
    const Instruction &instruction = frames.at(offer.back());
    if (instruction.kind != Instruction::Kind::Send || instruction.touchesShared)
      continue;
    auto [move, message] = makeStep(table, offer, holds);
    if (move.kind == send.kind && move.subject == send.subject && move.target == send.target &&
        message.label == label && message.tag == tag)
      return index;
  }
  throw InternalError("a bundle has a message that its sender cannot send");
}

/// `move` has its kind, side and subject, and `after` is the stack if the step succeeds.
void Tabulator::makeLockStep(uint32_t table, const Stack &offer, Stack after, Holds holds,
                             LocalMove &move) {
  LockId lock(move.subject);
  move.footprint.locks = Footprint::bitOf(lock.index);
  uint32_t depth = options.tellsCalls ? offer.size() : 0;
  auto *place = llvm::partition_point(holds, [&](const Hold &other) {
    return std::pair(other.lock, other.readSide) <= std::pair(lock, move.readSide);
  });
  bool isHeld =
      place != holds.begin() && place[-1].lock == lock && place[-1].readSide == move.readSide;
  Hold *latest = isHeld ? place - 1 : nullptr;

  if (move.kind == LocalMove::Kind::Release) {
    if (!latest)
      throw Fault{move.loc, quote(vocabulary.spell(lock)) + " is released but not held"};
    move.releasesCallers = latest->depth < depth;
    if (--latest->count == 0)
      holds.erase(latest);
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
  if (!latest || (nests && latest->depth != depth)) {
    holds.insert(place, {lock, move.readSide, 1, depth});
  } else if (nests && ++latest->count > options.depth) {
    move.target = stand(table, {.kind = Position::Kind::TooDeep, .stack = std::move(after)}, holds);
    return;
  }
  move.target = arrive(table, after, holds);
}

DraftMove Tabulator::makeStep(uint32_t table, const Stack &offer, const Holds &holds,
                              llvm::MutableArrayRef<int32_t> shared, SharedAccesses *accesses) try {
  using Kind = LocalMove::Kind;
  Frames watched(frames.system, vocabulary, accesses);
  const Frame &frame = offer.back();
  const Instruction &instruction = frames.at(frame);
  ProcessId self = built.threads[table].process;
  LocalMove move = {.kind = Kind::Plain,
                    .readSide = instruction.readSide,
                    .loc = instruction.loc,
                    .footprint = footprints.ofStep(frame)};
  if (instruction.kind == Instruction::Kind::Atomic && !watched.isOpen(frame, shared))
    return {move};
  Operands operands = watched.operands(frame, self, shared);
  Stack after = offer;
  after.back() = watched.perform(frame, shared);

  switch (instruction.kind) {
  case Instruction::Kind::Send: {
    LabelId label = vocabulary.label(instruction.signal, operands.values);
    move.kind = Kind::Send;
    move.subject = channelOf(self, operands.peers.front(), instruction.signal);
    move.event = vocabulary.send(self, label, operands.peers.front());
    move.target = arrive(table, after, holds);
    return {move, {label, operands.tag}};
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
    return {move};
  }
  move.kind = instruction.kind == Instruction::Kind::Acquire   ? Kind::Acquire
              : instruction.kind == Instruction::Kind::Release ? Kind::Release
                                                               : Kind::Try;
  move.subject = operands.lock.index;
  makeLockStep(table, offer, std::move(after), holds, move);
  return {move};
} catch (Fault &fault) {
  return {{.kind = LocalMove::Kind::Failing,
           .target = fail(table, offer, holds, std::move(fault)),
           .footprint = footprints.ofStep(offer.back())}};
}

/// `move` has its channel and message, and the message is taken to have this label.
void Tabulator::addReceives(uint32_t table, llvm::ArrayRef<Stack> offers, const Holds &holds,
                            LocalMove move, LabelId labelId,
                            llvm::SmallVectorImpl<LocalMove> &moves) {
  ProcessId self = built.threads[table].process;
  ProcessId sender = built.threads[built.channels[move.subject].sender].process;
  int32_t tag = built.channels[move.subject].messages[move.operand].tag;
  const Label &label = vocabulary.labels[labelId];
  for (auto [index, offer] : llvm::enumerate(offers)) {
    const Instruction &instruction = frames.at(offer.back());
    if (instruction.kind != Instruction::Kind::Receive || instruction.signal != label.signal)
      continue;
    Operands operands = frames.operands(offer.back(), self);
    if (!llvm::is_contained(operands.peers, sender) || !operands.accepts(label.values, tag))
      continue;
    Stack after = offer;
    after.back() = frames.receive(std::move(after.back()), sender, label.values, tag);
    move.target = arrive(table, after, holds);
    move.offer = index;
    move.event = vocabulary.receive(self, labelId, sender);
    move.loc = instruction.loc;
    moves.push_back(move);
  }
}

void Tabulator::listen(uint32_t table, LocalId id, uint32_t inputIndex, uint32_t message) {
  auto input = [&]() -> Input & { return built.threads[table].states[id].inputs[inputIndex]; };
  if (built.complete || !input().movesOn(message).empty())
    return;
  LocalMove move = {
      .kind = LocalMove::Kind::Receive, .subject = input().channel, .operand = message};
  const Message &taken = built.channels[move.subject].messages[message];
  Holds holds = built.threads[table].states[id].holds;
  std::vector<Stack> offers = offersOf(table, id);
  llvm::SmallVector<LocalMove, 1> moves;
  addReceives(table, offers, holds, move, taken.label, moves);
  for (LabelId alternative : taken.alternatives)
    addReceives(table, offers, holds, move, alternative, moves);
  if (moves.empty())
    moves.push_back(move);
  entries += moves.size();
  LocalMoves &known = input().moves;
  known.insert(known.begin() + (input().movesOn(message).begin() - known.data()), moves.begin(),
               moves.end());
}

const LocalMove &Tabulator::resolve(uint32_t table, LocalId id, LocalMove shared, Values values) {
  auto codeOf = [&](uint32_t slot) { return codes.encode(slot, values[slot]); };
  if (const LocalMove *known = resolved.find(shared.subject, codeOf))
    return *known;
  budget.check();
  Holds holds = built.threads[table].states[id].holds;
  Values after = values;
  SharedAccesses accesses;
  LocalMove move =
      finish(makeStep(table, offersOf(table, id)[shared.offer], holds, after, &accesses));
  move.offer = shared.offer;
  move.footprint.reads = move.footprint.writes = 0;

  llvm::SmallVector<SharedValue> reads;
  for (uint32_t slot : accesses.reads) {
    reads.push_back({slot, codeOf(slot)});
    move.footprint.reads |= Footprint::bitOf(slot);
  }
  if (!move.isStep())
    accesses.writes.clear();
  SharedWrites writes;
  for (uint32_t slot : accesses.writes) {
    writes.push_back({slot, codes.encode(slot, after[slot])});
    move.footprint.writes |= Footprint::bitOf(slot);
  }
  ++entries;
  return resolved.add(shared.subject, reads, std::move(writes), move);
}

} // namespace parley
