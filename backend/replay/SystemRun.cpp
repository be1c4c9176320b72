#include "backend/replay/SystemRun.h"

#include "ir/support/SignalName.h"
#include "ir/support/Text.h"
#include "ir/system/Spell.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::plain {
namespace {

using Kind = Instruction::Kind;

/// A thread dump shows this many of the innermost calls.
constexpr size_t shownCalls = 8;

/// `Data(1, _) with 2`
std::string spellPattern(const Vocabulary &vocabulary, SignalId id, const Operands &pattern) {
  const Signal &signal = vocabulary.signals[id];
  std::vector<std::string> values;
  for (auto [field, value] : llvm::zip(signal.fields, pattern.values))
    values.push_back(value == Operands::any ? "_" : vocabulary.spell(field.type, value));
  return spellSignalName(signal.name) +
         (values.empty() ? "" : "(" + llvm::join(values, ", ") + ")") +
         (pattern.tag == Operands::any ? "" : " with " + std::to_string(pattern.tag));
}

/// Lets the thread come to a run-time error, in silent code or in the step that it stands at.
void failIfAble(const Interpreter &interpreter, Configuration &configuration, uint32_t thread) {
  auto fails = [](const Position &position) { return position.kind == Position::Kind::Failed; };
  const Stack &stack = configuration.threads[thread].stack;
  const Instruction &next = interpreter.frames.at(stack.back());
  if (interpreter.pick(configuration, thread, fails) ||
      (next.kind != Kind::Release && !next.touchesShared))
    return;
  Configuration after = configuration;
  if (interpreter.apply(after, {ThreadMove::Kind::Step, thread, stack}) && after.fault)
    configuration = std::move(after);
}

} // namespace

SystemRun::SystemRun(ObjectId system, const Query &query)
    : interpreter(query.module()[system].as<System>(), query.vocabulary(), query.budget,
                  query.within),
      configuration(interpreter.initial()), quotedName(quote(query.module()[system].name)) {}

bool SystemRun::take(const ThreadMove &move) {
  Step step;
  if (!interpreter.apply(configuration, move, &step))
    return false;
  if (move.kind != ThreadMove::Kind::Step || configuration.fault)
    return true;
  const Instruction &instruction = interpreter.frames.at(move.stack.back());
  if (instruction.kind == Kind::Spawn) {
    step.text += " " + nameOf(configuration.threads.size() - 1);
  } else if (instruction.kind == Kind::Join) {
    auto children = Interpreter::joined(configuration, move.thread, instruction, move.stack.size());
    step.text += " " + (children.empty() ? "no thread" : namesOf(children));
  }
  if (!step.event || configuration.threads[move.thread].isSpawned())
    step.actor = nameOf(move.thread);
  witness.steps.push_back(std::move(step));
  return true;
}

bool SystemRun::take(llvm::ArrayRef<ThreadMove> moves) {
  return llvm::all_of(moves, [&](const ThreadMove &move) { return take(move); });
}

void SystemRun::pickPositions() {
  for (uint32_t thread = 0; thread < configuration.threads.size(); ++thread)
    interpreter.pick(configuration, thread, [](const Position &position) {
      return position.kind != Position::Kind::Failed;
    });
}

std::optional<Outcome> SystemRun::runtimeError() {
  for (uint32_t thread = 0; !configuration.fault && thread < configuration.threads.size(); ++thread)
    failIfAble(interpreter, configuration, thread);
  if (!configuration.fault)
    return std::nullopt;
  Outcome outcome = failure(quotedName + " can come to a run-time error");
  outcome.code = Code::RuntimeError;
  outcome.note(configuration.fault->loc,
               nameOf(configuration.faulty) + " fails here: " + configuration.fault->message);
  noteStack(configuration.faulty, configuration.threads[configuration.faulty].stack, outcome);
  return outcome;
}

std::optional<Outcome> SystemRun::deadlock(llvm::ArrayRef<uint32_t> hopeless) {
  if (configuration.fault)
    return std::nullopt;
  pickPositions();
  std::vector<uint32_t> threads = findDeadlock(interpreter, configuration, hopeless);
  if (threads.empty())
    return std::nullopt;
  Outcome outcome = failure(quotedName + " can deadlock");
  // Those that are blocked come first. One that has finished matters only for its locks.
  auto rank = [&](uint32_t thread) {
    return std::pair(configuration.threads[thread].position->isEndPoint(), thread);
  };
  llvm::sort(threads, [&](uint32_t left, uint32_t right) { return rank(left) < rank(right); });
  for (uint32_t thread : threads)
    if (!configuration.threads[thread].isFinished() || !configuration.threads[thread].holds.empty())
      describe(thread, outcome);
  return outcome;
}

std::optional<Outcome> SystemRun::race() {
  if (configuration.fault)
    return std::nullopt;
  pickPositions();
  std::optional<std::pair<Access, Access>> race = findRace(interpreter, configuration);
  if (!race)
    return std::nullopt;
  std::string resource = interpreter.vocabulary.spell(race->first.resource);
  Outcome outcome = failure(quotedName + " has a race on " + resource);
  for (const Access &access : {race->first, race->second})
    describe(access.thread, access.stack,
             (access.writes ? "is about to write " : "is about to read ") + resource + " here",
             outcome);
  return outcome;
}

Outcome SystemRun::failure(const llvm::Twine &message) const {
  Outcome outcome = Outcome::fails(message);
  outcome.witness = witness;
  return outcome;
}

std::string SystemRun::nameOf(uint32_t index) const {
  const Thread &thread = configuration.threads[index];
  if (!thread.isSpawned())
    return interpreter.vocabulary.spell(thread.process);
  const System &system = interpreter.frames.system;
  return spellName(system.bodies[thread.procedure].name) + "#" +
         std::to_string(index + 1 - system.processes.size());
}

std::string SystemRun::namesOf(llvm::ArrayRef<uint32_t> threads) const {
  return listOf(llvm::to_vector(llvm::map_range(threads, [&](uint32_t id) { return nameOf(id); })));
}

void SystemRun::describe(uint32_t thread, const Stack &stack, const llvm::Twine &doing,
                         Outcome &outcome) const {
  outcome.note(interpreter.frames.at(stack.back()).loc, nameOf(thread) + " " + doing);
  noteStack(thread, stack, outcome);
}

void SystemRun::noteStack(uint32_t index, const Stack &stack, Outcome &outcome) const {
  const Frames &frames = interpreter.frames;
  const Thread &thread = configuration.threads[index];
  for (const Hold &hold : thread.holds)
    outcome.note(hold.loc, nameOf(index) + " holds " + interpreter.vocabulary.spell(hold.lock) +
                               (hold.readSide ? " for reading" : "") + ", acquired here");
  size_t calls = stack.size() - 1;
  for (size_t depth = calls; depth > 0 && calls - depth < shownCalls; --depth)
    outcome.note(frames.at(stack[depth - 1]).loc,
                 "in " + quote(frames.system.bodies[stack[depth].body].name) + ", called here");
  if (calls > shownCalls)
    outcome.note({}, "and in " + countOf(calls - shownCalls, "further call"));
  if (thread.isSpawned())
    outcome.note(thread.spawnedAt, nameOf(index) + " was spawned here by " + nameOf(thread.parent));
}

void SystemRun::describe(uint32_t thread, Outcome &outcome) {
  interpreter.pick(configuration, thread, [](const Position &) { return true; });
  describe(thread, configuration.threads[thread].stack, describeWait(thread), outcome);
}

std::string SystemRun::describeWait(uint32_t index) const {
  const Thread &thread = configuration.threads[index];
  if (thread.isFinished())
    return "has finished here";
  if (thread.position && thread.position->kind == Position::Kind::Stuck)
    return "is blocked here, where no branch is on offer";
  if (thread.position && thread.position->kind == Position::Kind::Spinning)
    return "loops here for ever without taking a step";
  std::optional<Wait> wait = waitOf(interpreter, configuration, index);
  if (!wait)
    return "is here";
  const Instruction &instruction = interpreter.frames.at(thread.stack.back());
  if (instruction.kind == Kind::Acquire)
    return describeLockWait(index);
  if (instruction.kind == Kind::Join)
    return "waits here for " + namesOf(wait->anyOf) + " to finish";
  if (instruction.kind == Kind::Atomic)
    return "waits here until " +
           TermSpeller(interpreter.frames.system, interpreter.vocabulary).spell(instruction.value);
  return (thread.position->isEndPoint() ? "rests here, ready for " : "waits here for ") +
         describeReceives(index);
}

std::string SystemRun::describeLockWait(uint32_t index) const {
  const Frame &frame = configuration.threads[index].stack.back();
  LockId lock = interpreter.frames.operands(frame).lock;
  bool readSide = interpreter.frames.at(frame).readSide;
  std::string text = "waits here " + std::string(readSide ? "to read " : "for ") +
                     interpreter.vocabulary.spell(lock);
  std::vector<uint32_t> others = waitOf(interpreter, configuration, index)->anyOf;
  std::vector<uint32_t> holders = others;
  llvm::erase_if(holders, [&](uint32_t other) {
    return llvm::none_of(configuration.threads[other].holds, [&](const Hold &hold) {
      return hold.lock == lock && !(readSide && hold.readSide);
    });
  });
  if (holders.empty())
    return text + ", behind the waiting writer " + nameOf(others[0]);
  if (llvm::is_contained(holders, index))
    return text + ", which it holds itself";
  return text + ", which " + namesOf(holders) + (holders.size() == 1 ? " holds" : " hold");
}

std::string SystemRun::describeReceives(uint32_t index) const {
  const Vocabulary &vocabulary = interpreter.vocabulary;
  std::vector<std::string> wanted;
  std::vector<std::string> unwanted;
  std::vector<std::string> senders;
  std::vector<std::string> finished;
  auto add = [](std::vector<std::string> &list, std::string item) {
    if (!llvm::is_contained(list, item))
      list.push_back(std::move(item));
  };
  for (const Stack &offer : configuration.threads[index].position->offers) {
    const Instruction &receive = interpreter.frames.at(offer.back());
    if (receive.kind != Kind::Receive)
      continue;
    Operands pattern = interpreter.operandsOf(configuration, index, offer.back());
    std::string message = spellPattern(vocabulary, receive.signal, pattern);
    if (pattern.peers.empty())
      add(wanted, message + " from itself");
    for (ProcessId peer : pattern.peers) {
      std::string sender = vocabulary.spell(peer);
      add(senders, sender);
      add(wanted, message + " from " + sender);
      auto isPeer = [&](const Thread &thread) { return thread.process == peer; };
      if (const Message *head = interpreter.head(configuration, index, receive, peer))
        add(unwanted, vocabulary.spell(head->label) +
                          (head->tag ? " with " + std::to_string(head->tag) : "") + " from " +
                          sender);
      else if (llvm::find_if(configuration.threads, isPeer)->isFinished())
        add(finished, sender);
    }
  }
  std::string text = listOf(wanted, "or");
  if (!unwanted.empty())
    return text + ", but " + listOf(unwanted) + (unwanted.size() == 1 ? " comes" : " come") +
           " first";
  if (finished.empty())
    return text;
  if (senders.size() == 1)
    return text + ", which has finished";
  return text + "; " + listOf(finished) + (finished.size() == 1 ? " has" : " have") + " finished";
}

} // namespace parley::plain
