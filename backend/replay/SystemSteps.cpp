// What each kind of step does to a configuration.

#include "backend/replay/SystemInterpreter.h"

#include "ir/support/Text.h"
#include "ir/system/Spell.h"

namespace parley::plain {

using Kind = Instruction::Kind;

/// Each kind's function gives false, having changed nothing, if the thread has to wait.
class Interpreter::Stepper {
public:
  Stepper(const Interpreter &interpreter, Configuration &configuration, const ThreadMove &move,
          Step &step)
      : interpreter(interpreter), frames(interpreter.frames), vocabulary(interpreter.vocabulary),
        configuration(configuration), move(move), frame(move.stack.back()),
        instruction(frames.at(frame)), step(step) {}

  /// Throws `Fault`.
  bool run() {
    operands = interpreter.operandsOf(configuration, move.thread, frame);
    if (!takeEffect())
      return false;
    thread().stack = move.stack;
    thread().stack.back() = after ? *after : frames.perform(frame);
    thread().position = nullptr;
    thread().queued = false;
    return true;
  }

private:
  Thread &thread() { return configuration.threads[move.thread]; }
  LabelId label() { return vocabulary.label(instruction.signal, operands.values); }
  std::string lockName() const {
    return vocabulary.spell(operands.lock) + (instruction.readSide ? " for reading" : "");
  }

  bool takeEffect() {
    switch (instruction.kind) {
    case Kind::Send:
      return send();
    case Kind::Receive:
      return receive();
    case Kind::Do:
      step.event = vocabulary.action(thread().process, label());
      return true;
    case Kind::Acquire:
    case Kind::Try:
      return acquire();
    case Kind::Release:
      return release();
    case Kind::Read:
    case Kind::Write:
      step.text = (instruction.kind == Kind::Read ? "reads " : "writes ") +
                  vocabulary.spell(operands.resource);
      return true;
    case Kind::Spawn:
      return spawn();
    case Kind::Join:
      return join();
    default:
      return touchShared();
    }
  }

  bool send() {
    step.event = vocabulary.send(thread().process, label(), operands.peers[0]);
    ChannelId id = vocabulary.events[step.event].channel;
    auto channel = configuration.channels.find(id);
    size_t length = channel == configuration.channels.end() ? 0 : channel->second.size();
    if (interpreter.within && length >= size_t(*interpreter.within))
      return false;
    configuration.channels[id].push_back({label(), operands.tag, instruction.loc});
    return true;
  }

  bool receive() {
    if (!llvm::is_contained(operands.peers, move.sender))
      return false;
    const Message *message = interpreter.head(configuration, move.thread, instruction, move.sender);
    if (!message || !interpreter.accepts(operands, instruction, *message))
      return false;
    after =
        frames.receive(frame, move.sender, vocabulary.labels[message->label].values, message->tag);
    step.event = vocabulary.receive(thread().process, message->label, move.sender);
    auto channel = configuration.channels.find(vocabulary.events[step.event].channel);
    channel->second.pop_front();
    if (channel->second.empty())
      configuration.channels.erase(channel);
    return true;
  }

  bool acquire() {
    if (interpreter.obstacles(configuration, move.thread, operands.lock, instruction.readSide)
            .empty()) {
      thread().holds.push_back(
          {operands.lock, instruction.readSide, instruction.loc, move.stack.size()});
      step.text = "acquires " + lockName();
      return true;
    }
    if (instruction.kind == Kind::Acquire)
      return false;
    after = frames.refuse(frame);
    step.text = "fails to get " + lockName();
    return true;
  }

  bool release() {
    std::vector<Hold> &holds = thread().holds;
    auto latest = llvm::find_if(llvm::reverse(holds), [&](const Hold &hold) {
      return hold.lock == operands.lock && hold.readSide == instruction.readSide;
    });
    if (latest == holds.rend())
      throw Fault{instruction.loc, "it releases " + vocabulary.spell(operands.lock) +
                                       ", which it does not hold" +
                                       (instruction.readSide ? " for reading" : "")};
    holds.erase(std::next(latest).base());
    step.text = "releases " + vocabulary.spell(operands.lock);
    return true;
  }

  bool spawn() {
    size_t depth = move.stack.size();
    if (instruction.handle)
      for (uint32_t named : joined(configuration, move.thread, instruction, depth))
        configuration.threads[named].handle = {};
    Thread child = {.process = thread().process,
                    .parent = move.thread,
                    .stack = {frames.enter(instruction.callee, operands.values)},
                    .handle = instruction.handle,
                    .handleDepth = depth,
                    .procedure = instruction.callee,
                    .spawnedAt = instruction.loc};
    configuration.threads.push_back(std::move(child));
    step.text = "spawns";
    return true;
  }

  bool join() {
    auto isFinished = [](const Position &position) {
      return position.kind == Position::Kind::Finished;
    };
    step.text = "joins";
    return llvm::all_of(
        joined(configuration, move.thread, instruction, move.stack.size()),
        [&](uint32_t child) { return interpreter.pick(configuration, child, isFinished); });
  }

  bool touchShared() {
    if (instruction.kind == Kind::Atomic && !frames.isOpen(frame, configuration.shared))
      return false;
    Values before = configuration.shared;
    after = frames.perform(frame, configuration.shared);
    std::vector<std::string> changes = describeChanges(before);
    step.text = changes.empty() ? describeLook() : "sets " + listOf(changes);
    return true;
  }

  std::vector<std::string> describeChanges(const Values &before) const {
    std::vector<std::string> changes;
    if (before == configuration.shared)
      return changes;
    for (const Variable &variable : frames.system.variables) {
      for (uint32_t index = 0; variable.isShared() && index < variable.length; ++index) {
        int32_t value = configuration.shared[variable.slot + index];
        if (value != before[variable.slot + index])
          changes.push_back(spellName(variable.name) +
                            (variable.isArray ? "[" + std::to_string(index) + "]" : "") + " = " +
                            vocabulary.spell(variable.type.data, value));
      }
    }
    return changes;
  }

  /// For a step that leaves the shared variables as they are.
  std::string describeLook() const {
    TermSpeller speller(frames.system, vocabulary);
    if (instruction.kind == Kind::Assign)
      return "sets " + speller.spell(instruction.subject) + " = " +
             speller.spell(instruction.value);
    if (!instruction.value)
      return "runs an atomic block";
    bool isFalse = instruction.kind == Kind::Branch && !frames.isOpen(frame, configuration.shared);
    return "finds " + speller.spell(instruction.value) + (isFalse ? " false" : " true");
  }

  const Interpreter &interpreter;
  const Frames &frames;
  Vocabulary &vocabulary;
  Configuration &configuration;
  const ThreadMove &move;
  const Frame &frame;
  const Instruction &instruction;
  Step &step;
  Operands operands;
  /// Set unless the step simply goes on to its next instruction.
  std::optional<Frame> after;
};

bool Interpreter::apply(Configuration &configuration, const ThreadMove &move, Step *step) const {
  if (configuration.fault || move.thread >= configuration.threads.size())
    return false;
  if (move.kind == ThreadMove::Kind::Stand)
    return stand(configuration, move.thread, move.stack);
  if (move.kind == ThreadMove::Kind::Silent)
    return runSilently(configuration, move.thread, move.stack);
  if (move.kind == ThreadMove::Kind::Queue)
    return queue(configuration, move.thread, move.stack);

  // A step whose operands cannot be evaluated is a position of its own, which fails.
  if (!offer(configuration, move.thread, move.stack))
    return !configuration.threads[move.thread].position &&
           stand(configuration, move.thread, move.stack) && configuration.fault;
  if (configuration.fault)
    return true;
  Step taken = {.loc = frames.at(move.stack.back()).loc};
  try {
    if (!Stepper(*this, configuration, move, taken).run())
      return false;
  } catch (Fault &fault) {
    configuration.fault = std::move(fault);
    configuration.faulty = move.thread;
    configuration.threads[move.thread].stack = move.stack;
    return true;
  }
  if (step)
    *step = std::move(taken);
  return true;
}

} // namespace parley::plain
