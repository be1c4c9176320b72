// How threads pick their positions, and what stands in their way. SystemSteps.cpp takes the steps.

#include "backend/replay/SystemInterpreter.h"

#include "llvm/ADT/DenseSet.h"

namespace parley::plain {
namespace {

using Kind = Instruction::Kind;

/// How many frames deeper than it stands a thread may look for its next step.
constexpr size_t largestLookAhead = 1024;

bool recurses(const Stack &stack) {
  llvm::SmallDenseSet<BodyId> open;
  return llvm::any_of(stack, [&](const Frame &frame) { return !open.insert(frame.body).second; });
}

/// Looks ever deeper into silent calls. Recursion may have no end to look to, so the search slows
/// down where it fans out, and then stops.
std::optional<Position> findPosition(const Interpreter &interpreter, const Thread &thread,
                                     llvm::function_ref<bool(const Position &)> wanted,
                                     size_t depth) {
  constexpr size_t narrowFan = 16;
  constexpr size_t widestFan = 256;
  for (size_t ahead = 1, fan = 0, before = 0;; before = std::exchange(fan, 0)) {
    size_t maxDepth = std::max(depth, thread.stack.size()) + ahead;
    std::optional<Position> found;
    bool isPartial = false;
    bool isCutShort = false;
    for (Position &position :
         Positions(interpreter.frames, thread.process, interpreter.budget, maxDepth)
             .settle(thread.stack)) {
      std::vector<Stack> hidden = hiddenCalls(interpreter.frames, position, maxDepth);
      isCutShort |= !hidden.empty();
      fan += llvm::count_if(hidden, recurses);
      if (!found && position.kind != Position::Kind::TooDeep && wanted(position)) {
        isPartial = !hidden.empty();
        found = std::move(position);
      }
    }
    if (!(found ? isPartial : isCutShort) || fan > widestFan || ahead >= largestLookAhead)
      return found;
    ahead += fan > std::max(before, narrowFan) ? 1 : ahead;
  }
}

void standAt(Configuration &configuration, uint32_t index, Position position) {
  Thread &thread = configuration.threads[index];
  if (position.kind == Position::Kind::Failed) {
    configuration.fault = position.fault;
    configuration.faulty = index;
  }
  thread.stack = position.stack;
  thread.position = std::make_shared<Position>(std::move(position));
}

} // namespace

Configuration Interpreter::initial() const {
  Configuration configuration = {.shared = frames.initialShared()};
  for (BodyId body : frames.system.processes)
    configuration.threads.push_back(
        {.process = frames.system.bodies[body].process, .stack = {frames.enter(body)}});
  return configuration;
}

bool Interpreter::pick(Configuration &configuration, uint32_t index,
                       llvm::function_ref<bool(const Position &)> wanted, size_t depth) const {
  const Thread &thread = configuration.threads[index];
  if (thread.position && wanted(*thread.position))
    return true;
  // Where it already waits, it may only look deeper than it did.
  if (thread.position && (thread.position->commitments.empty() || depth == 0))
    return false;
  auto fits = [&](const Position &position) {
    return (!thread.position || position.stack == thread.stack) && wanted(position);
  };
  std::optional<Position> found = findPosition(*this, thread, fits, depth);
  if (found)
    standAt(configuration, index, std::move(*found));
  return found.has_value();
}

bool Interpreter::stand(Configuration &configuration, uint32_t index, const Stack &stack) const {
  auto leadsThere = [&](const Position &position) {
    return position.stack == stack || llvm::is_contained(position.commitments, stack);
  };
  if (!pick(configuration, index, leadsThere, stack.size()))
    return false;
  Thread &thread = configuration.threads[index];
  if (thread.stack == stack)
    return true;
  thread.stack = stack;
  thread.position = nullptr;
  return pick(configuration, index, leadsThere);
}

bool Interpreter::offer(Configuration &configuration, uint32_t thread, const Stack &stack) const {
  auto leadsThere = [&](const Position &position) {
    return llvm::is_contained(position.offers, stack) ||
           llvm::is_contained(position.commitments, stack);
  };
  if (!frames.at(stack.back()).isStep() || !pick(configuration, thread, leadsThere, stack.size()))
    return false;
  return llvm::is_contained(configuration.threads[thread].position->offers, stack) ||
         stand(configuration, thread, stack);
}

bool Interpreter::runSilently(Configuration &configuration, uint32_t index,
                              const Stack &stack) const {
  Thread &thread = configuration.threads[index];
  Positions positions(frames, thread.process, budget, thread.stack.size() + largestLookAhead);
  if (thread.position || positions.waitsAt(thread.stack))
    return false;
  try {
    if (!llvm::is_contained(positions.successors(thread.stack), stack))
      return false;
  } catch (const Fault &) {
    return false;
  }
  thread.stack = stack;
  return true;
}

bool Interpreter::queue(Configuration &configuration, uint32_t thread, const Stack &stack) const {
  const Instruction &instruction = frames.at(stack.back());
  if (instruction.kind != Kind::Acquire || instruction.readSide ||
      !offer(configuration, thread, stack) || configuration.fault)
    return false;
  LockId lock = operandsOf(configuration, thread, stack.back()).lock;
  if (vocabulary.families[vocabulary.locks[lock]].lockKind != Family::LockKind::ReadWrite ||
      obstacles(configuration, thread, lock, /*readSide=*/false).empty())
    return false;
  configuration.threads[thread].queued = true;
  return true;
}

std::vector<ThreadMove> Interpreter::candidates(const Configuration &configuration, uint32_t index,
                                                size_t maxDepth) const {
  const Thread &thread = configuration.threads[index];
  std::vector<ThreadMove> moves;
  if (!thread.position) {
    for (Position &position :
         Positions(frames, thread.process, budget, maxDepth).settle(thread.stack))
      moves.push_back({ThreadMove::Kind::Stand, index, std::move(position.stack)});
    return moves;
  }
  for (const Stack &stack : thread.position->commitments)
    moves.push_back({ThreadMove::Kind::Stand, index, stack});
  for (const Stack &stack : thread.position->offers) {
    Kind kind = frames.at(stack.back()).kind;
    if (kind == Kind::Acquire && !thread.queued)
      moves.push_back({ThreadMove::Kind::Queue, index, stack});
    if (kind != Kind::Receive)
      moves.push_back({ThreadMove::Kind::Step, index, stack});
    else
      for (ProcessId sender : operandsOf(configuration, index, stack.back()).peers)
        moves.push_back({ThreadMove::Kind::Step, index, stack, sender});
  }
  return moves;
}

Operands Interpreter::operandsOf(const Configuration &configuration, uint32_t thread,
                                 const Frame &frame) const {
  return frames.operands(frame, configuration.threads[thread].process, configuration.shared);
}

const Message *Interpreter::head(const Configuration &configuration, uint32_t thread,
                                 const Instruction &receive, ProcessId sender) const {
  auto channel = configuration.channels.find(
      vocabulary.channel(sender, configuration.threads[thread].process, receive.signal));
  return channel == configuration.channels.end() ? nullptr : &channel->second.front();
}

bool Interpreter::accepts(const Operands &pattern, const Instruction &receive,
                          const Message &message) const {
  const Label &label = vocabulary.labels[message.label];
  return label.signal == receive.signal && pattern.accepts(label.values, message.tag);
}

std::vector<uint32_t> Interpreter::obstacles(const Configuration &configuration, uint32_t thread,
                                             LockId lock, bool readSide) const {
  bool isReentrant =
      vocabulary.families[vocabulary.locks[lock]].lockKind == Family::LockKind::Reentrant;
  auto excludes = [&](const Hold &hold) {
    return hold.lock == lock && !(readSide && hold.readSide);
  };
  std::vector<uint32_t> found;
  for (auto [index, other] : llvm::enumerate(configuration.threads)) {
    bool holds = llvm::any_of(other.holds, excludes) && !(isReentrant && index == thread);
    if (holds || (readSide && other.queued && frames.operands(other.stack.back()).lock == lock))
      found.push_back(index);
  }
  return found;
}

std::vector<uint32_t> Interpreter::joined(const Configuration &configuration, uint32_t thread,
                                          const Instruction &join, size_t depth) {
  std::vector<uint32_t> children;
  for (auto [index, child] : llvm::enumerate(configuration.threads))
    if (child.parent == thread &&
        (!join.handle || (child.handle == join.handle && child.handleDepth == depth)))
      children.push_back(index);
  return children;
}

} // namespace parley::plain
