#include "backend/replay/SystemRun.h"

#include "ir/support/Text.h"
#include "ir/system/Spell.h"

namespace parley::plain {
namespace {

using Kind = Instruction::Kind;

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

} // namespace parley::plain
