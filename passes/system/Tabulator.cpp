#include "passes/system/Tabulator.h"

#include "passes/system/Packing.h"

namespace parley {
namespace {

using Role = Tabulator::Source::Role;
using Stops = TableOptions::Stops;

LocalState::Status statusOf(Position::Kind kind) {
  switch (kind) {
  case Position::Kind::Finished:
    return LocalState::Status::Finished;
  case Position::Kind::Failed:
    return LocalState::Status::Failed;
  case Position::Kind::TooDeep:
    return LocalState::Status::TooDeep;
  default:
    return LocalState::Status::Pending;
  }
}

uint32_t indexOfEnding(ThreadTable &table, const Ending &ending) {
  auto found = llvm::find(table.endings, ending);
  if (found != table.endings.end())
    return found - table.endings.begin();
  table.endings.push_back(ending);
  return table.endings.size() - 1;
}

LocalMove silentMove(LocalId target) { return {.kind = LocalMove::Kind::Silent, .target = target}; }

/// The stack after the silent statements that leave no choice and have no label. Running them in
/// place is far cheaper than settling them, and many stacks come to the same one.
Stack runAhead(const Frames &frames, const Stack &start) try {
  constexpr size_t mostStatements = 1000;
  Stack stack = start;
  Frame &frame = stack.back();
  for (size_t count = 0; count < mostStatements; ++count) {
    const Instruction &instruction = frames.at(frame);
    if (instruction.kind > Instruction::Kind::Branch || instruction.isStep() ||
        !instruction.marks.empty() || frames.falseAssertion(frame))
      break;
    frame = frames.perform(std::move(frame));
  }
  return stack;
} catch (const Fault &) {
  // Settling finds the fault again, and makes a position of it.
  return start;
}

} // namespace

Tabulator::Tabulator(const System &system, Vocabulary &vocabulary, TableOptions options,
                     Budget &budget)
    : frames(system, vocabulary), codes(system), vocabulary(vocabulary),
      options(std::move(options)), budget(budget), footprints(system, vocabulary),
      handlesOfBody(system.bodies.size()) {
  for (VariableId id : system.variables.ids())
    if (system.variables[id].type.sort == ValueType::Sort::Thread)
      handlesOfBody[system.variables[id].body].push_back(id);
  if (this->options.bundlesSends)
    bundler.emplace(system, vocabulary);
  for (auto [table, body] : llvm::enumerate(system.processes)) {
    ProcessId process = system.bodies[body].process;
    tableOfProcess[process] = table;
    built.threads.push_back({process});
    threads.push_back({Positions(frames, process, budget, this->options.depth)});
    built.threads[table].initial = arrive(table, {frames.enter(body)}, {});
  }
}

/// The result is `nowhere` for a new key, and stays valid.
LocalId &Tabulator::slotFor(uint32_t table, uint32_t variant, const Stack &stack,
                            const Holds &holds, llvm::ArrayRef<uint32_t> extra) {
  Packer key;
  key.add(variant);
  key.addAll(extra);
  key.add(stack);
  for (const Hold &hold : holds)
    for (uint32_t number : {hold.lock.index, uint32_t(hold.readSide), hold.count, hold.depth})
      key.add(number);
  return threads[table].stateOfKey.try_emplace(key.bytes(), nowhere).first->second;
}

const char *Tabulator::pack(const Source &source) {
  Packer packer;
  packer.add(source.position);
  packer.add(uint32_t(source.role));
  packer.addAll(source.choices);
  return packer.bytes().copy(packedSources).data();
}

Tabulator::Source Tabulator::source(uint32_t table, LocalId state) const {
  Unpacker unpacker(threads[table].sources[state]);
  Source source = {.position = unpacker.position()};
  source.role = Role(unpacker.number());
  source.choices.resize(unpacker.number());
  for (Position &choice : source.choices)
    choice = unpacker.position();
  return source;
}

std::vector<Stack> Tabulator::offersOf(uint32_t table, LocalId state) const {
  return Unpacker(threads[table].sources[state]).offers();
}

uint32_t Tabulator::labelOf(uint32_t table, const Stack &stack, const Holds &holds) const {
  return options.observer ? options.observer(positions(table), stack, holds) : 0;
}

uint32_t Tabulator::handleOf(size_t depth, VariableId variable) {
  if (!variable)
    return LocalMove::noHandle;
  return handleIndexes.try_emplace({depth, variable}, handleIndexes.size() + 1).first->second;
}

LocalId Tabulator::addState(uint32_t table, const Source &source, const Holds &holds) {
  budget.check();
  const Position &position = source.position;
  LocalState state = {.status = statusOf(position.kind), .holds = holds};
  state.label = labelOf(table, position.stack, holds);
  for (const Ending &ending : position.endings)
    state.endings.push_back(indexOfEnding(built.threads[table], ending));
  if (state.status == LocalState::Status::Finished)
    state.stances = stances.intern({{.atEnd = true}});
  // A thread that a cap has stopped would go on, and others may be waiting for that.
  if (state.status == LocalState::Status::Pending || state.status == LocalState::Status::TooDeep)
    state.future = footprints.ofFuture(position.stack);
  state.needs = footprints.neededBy(position.stack);
  for (auto [index, frame] : llvm::enumerate(position.stack))
    for (VariableId handle : handlesOfBody[frame.body])
      if (frames.isLive(frame, handle))
        state.handles.push_back(handleOf(index + 1, handle));

  entries += position.stack.size();
  threads[table].sources.push_back(pack(source));
  built.threads[table].states.push_back(std::move(state));
  return built.threads[table].states.size() - 1;
}

/// The state of a thread that a step, or its start, has left with this stack.
LocalId Tabulator::arrive(uint32_t table, const Stack &stack, const Holds &holds) {
  // An observer sees the statements that would be run through.
  if (options.observer)
    return settle(table, stack, holds, false);
  Stack ahead = runAhead(frames, stack);
  LocalId state = frames.at(ahead.back()).isStep() ? standAtStep(table, ahead, holds)
                                                   : settle(table, ahead, holds, true);
  return state != nowhere ? state : settle(table, stack, holds, false);
}

/// There is nothing to settle at a step. Gives `nowhere` if its operands are a run-time error.
LocalId Tabulator::standAtStep(uint32_t table, const Stack &stack, const Holds &holds) try {
  constexpr Position::Kind kind = Position::Kind::Committed;
  LocalId &state = slotFor(table, uint32_t(Role::Standing), stack, holds, {uint32_t(kind)});
  if (state != nowhere)
    return state;
  if (!frames.at(stack.back()).touchesShared)
    frames.operands(stack.back(), built.threads[table].process);
  return state = addState(table, {Role::Standing, {kind, stack, {stack}}}, holds);
} catch (const Fault &) {
  return nowhere;
}

/// Gives `nowhere` if the thread ran ahead and may spin: where in a silent loop it stands depends
/// on where it came in.
LocalId Tabulator::settle(uint32_t table, const Stack &stack, const Holds &holds, bool ranAhead) {
  LocalId &state = slotFor(table, uint32_t(Role::Arriving), stack, holds, {ranAhead});
  if (state != nowhere)
    return state;
  std::vector<Position> choices = positions(table).settle(stack);
  auto spins = [](const Position &choice) { return choice.kind == Position::Kind::Spinning; };
  if (ranAhead && llvm::any_of(choices, spins))
    return nowhere;
  if (options.stops == Stops::Dropped)
    llvm::erase_if(choices, [](const Position &choice) { return choice.narrowed; });

  const Position &first = choices.front();
  bool standsAtOnce =
      choices.size() == 1 && labelOf(table, stack, holds) == labelOf(table, first.stack, holds);
  state = standsAtOnce
              ? stand(table, std::move(choices.front()), holds)
              : addState(table, {Role::Arriving, {.stack = stack}, std::move(choices)}, holds);
  return state;
}

LocalId Tabulator::stand(uint32_t table, Position position, const Holds &holds, Role role) {
  llvm::SmallVector<uint32_t, 4> extra = {uint32_t(position.kind)};
  for (const Ending &ending : position.endings)
    extra.push_back(indexOfEnding(built.threads[table], ending));
  LocalId &state = slotFor(table, uint32_t(role), position.stack, holds, extra);
  if (state == nowhere)
    state = addState(table, {role, std::move(position)}, holds);
  return state;
}

LocalId Tabulator::stateAt(uint32_t table, Source source, const Holds &holds) {
  if (source.role == Role::Arriving)
    return arrive(table, source.position.stack, holds);
  return stand(table, std::move(source.position), holds, source.role);
}

LocalId Tabulator::fail(uint32_t table, const Stack &stack, const Holds &holds, Fault fault) {
  return stand(table, {.kind = Position::Kind::Failed, .stack = stack, .fault = std::move(fault)},
               holds);
}

bool Tabulator::mayWait(const Stack &offer) const {
  using enum Instruction::Kind;
  const Instruction &instruction = frames.at(offer.back());
  return llvm::is_contained({Receive, Acquire, Join}, instruction.kind) ||
         (instruction.kind == Atomic && instruction.value);
}

void Tabulator::addChoices(uint32_t table, Source &source, LocalState &state) {
  for (Position &choice : std::exchange(source.choices, {})) {
    if (choice.kind == Position::Kind::Committed && !mayWait(choice.offers.front()))
      source.position.offers.push_back(std::move(choice.offers.front()));
    else if (choice.kind == Position::Kind::Finished && options.stops == Stops::Stances)
      state.stances = stances.intern({{true, Stance::Keeps::Listed}});
    else
      state.moves.push_back(silentMove(stand(table, std::move(choice), state.holds)));
  }
  addSteps(table, source.position.offers, false, state);
}

void Tabulator::addOffers(uint32_t table, const Source &source, LocalState &state) {
  const Position &position = source.position;
  bool resting = source.role == Role::Resting;
  addSteps(table, position.offers, resting, state);
  bool canStand = position.kind != Position::Kind::Spinning &&
                  (resting || llvm::all_of(position.offers,
                                           [&](const Stack &offer) { return mayWait(offer); }));
  for (const Stack &commitment : position.commitments) {
    if (resting)
      break;
    Position committed = std::move(positions(table).settle(commitment).front());
    state.moves.push_back(silentMove(stand(table, std::move(committed), state.holds)));
    canStand = false;
  }

  if (canStand || (position.isEndPoint() && options.stops == Stops::Stances)) {
    std::vector<Stance> only = {
        {position.isEndPoint(), canStand ? Stance::Keeps::All : Stance::Keeps::Receives}};
    only.front().ears.reserve(state.inputs.size());
    for (const Input &input : state.inputs)
      only.front().ears.push_back({input.channel});
    state.stances = stances.intern(only);
  } else if (position.isEndPoint() && options.stops == Stops::Moves) {
    state.moves.push_back(silentMove(stand(table, position, state.holds, Role::Resting)));
  }

  if (state.moves.size() != 1 || state.moves.front().kind != LocalMove::Kind::Acquire)
    return;
  LocalMove queue = state.moves.front();
  LockId lock(queue.subject);
  Family::LockKind kind = vocabulary.families[vocabulary.locks[lock]].lockKind;
  if (source.role == Role::Queued) {
    state.queuedFor = lock;
  } else if (kind == Family::LockKind::ReadWrite && !queue.readSide) {
    queue.kind = LocalMove::Kind::Queue;
    queue.target = stand(table, position, state.holds, Role::Queued);
    state.moves.push_back(queue);
  }
}

void Tabulator::expand(uint32_t table, LocalId id) {
  if (built.threads[table].states[id].status != LocalState::Status::Pending)
    return;
  // A copy, as the table grows meanwhile.
  LocalState state = built.threads[table].states[id];
  Source origin = source(table, id);
  if (origin.role == Role::Arriving) {
    addChoices(table, origin, state);
    threads[table].sources[id] = pack(origin);
  } else {
    addOffers(table, origin, state);
  }
  state.status = LocalState::Status::Active;
  entries += state.moves.size() + state.inputs.size();
  built.threads[table].states[id] = std::move(state);
}

void Tabulator::complete(size_t sizeLimit) {
  /// The inputs on one channel, and how many messages they have all been tried on.
  struct Audience {
    std::vector<std::pair<LocalId, uint32_t>> inputs;
    uint32_t messages = 0;
  };
  std::vector<Audience> audiences;
  std::vector<LocalId> expanded(threads.size());
  auto expandNext = [&](uint32_t table) {
    LocalId id = expanded[table]++;
    expand(table, id);
    audiences.resize(built.channels.size());
    for (uint32_t input = 0; input < built.threads[table].states[id].inputs.size(); ++input) {
      Audience &audience = audiences[built.threads[table].states[id].inputs[input].channel];
      audience.inputs.emplace_back(id, input);
      for (uint32_t message = 0; message < audience.messages; ++message)
        listen(table, id, input, message);
    }
  };
  auto announceNext = [&](uint32_t channel) {
    uint32_t message = audiences[channel].messages++;
    for (auto [id, input] : audiences[channel].inputs)
      listen(built.channels[channel].receiver, id, input, message);
  };

  for (size_t before = 0; before != entries && entries <= sizeLimit;) {
    before = entries;
    for (uint32_t table = 0; table < threads.size(); ++table)
      while (entries <= sizeLimit && expanded[table] < built.threads[table].states.size())
        expandNext(table);
    for (auto [channel, audience] : llvm::enumerate(audiences))
      while (entries <= sizeLimit && audience.messages < built.channels[channel].messages.size())
        announceNext(channel);
  }
  if (entries > sizeLimit)
    return;
  for (ThreadTable &table : built.threads)
    for (LocalState &state : table.states)
      for (Input &input : state.inputs)
        llvm::erase_if(input.moves, [](const LocalMove &move) { return move.target == nowhere; });
  built.complete = true;
}

} // namespace parley
