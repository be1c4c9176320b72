// The part of `SystemRun` that says where a thread is, what it holds and what it waits for.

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

/// What the receives of one thread find, in words.
struct Mailbox {
  std::vector<std::string> wanted;
  /// The messages that are in their way.
  std::vector<std::string> unwanted;
  std::vector<std::string> senders;
  /// The senders that have finished, and left nothing in the channel.
  std::vector<std::string> finished;

  std::string describe() const {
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
};

void addOnce(std::vector<std::string> &list, std::string item) {
  if (!llvm::is_contained(list, item))
    list.push_back(std::move(item));
}

} // namespace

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
    return describeLockWait(index, *wait);
  if (instruction.kind == Kind::Join)
    return "waits here for " + namesOf(wait->anyOf) + " to finish";
  if (instruction.kind == Kind::Atomic)
    return "waits here until " +
           TermSpeller(interpreter.frames.system, interpreter.vocabulary).spell(instruction.value);
  return (thread.position->isEndPoint() ? "rests here, ready for " : "waits here for ") +
         describeReceives(index);
}

std::string SystemRun::describeLockWait(uint32_t index, const Wait &wait) const {
  const Frame &frame = configuration.threads[index].stack.back();
  LockId lock = interpreter.frames.operands(frame).lock;
  bool readSide = interpreter.frames.at(frame).readSide;
  std::string text = "waits here " + std::string(readSide ? "to read " : "for ") +
                     interpreter.vocabulary.spell(lock);
  std::vector<uint32_t> holders = wait.anyOf;
  llvm::erase_if(holders, [&](uint32_t other) {
    return llvm::none_of(configuration.threads[other].holds, [&](const Hold &hold) {
      return hold.lock == lock && !(readSide && hold.readSide);
    });
  });
  if (holders.empty())
    return text + ", behind the waiting writer " + nameOf(wait.anyOf.front());
  if (llvm::is_contained(holders, index))
    return text + ", which it holds itself";
  return text + ", which " + namesOf(holders) + (holders.size() == 1 ? " holds" : " hold");
}

std::string SystemRun::describeReceives(uint32_t index) const {
  const Vocabulary &vocabulary = interpreter.vocabulary;
  Mailbox mailbox;
  for (const Stack &offer : configuration.threads[index].position->offers) {
    const Instruction &receive = interpreter.frames.at(offer.back());
    if (receive.kind != Kind::Receive)
      continue;
    Operands pattern = interpreter.operandsOf(configuration, index, offer.back());
    std::string message = spellPattern(vocabulary, receive.signal, pattern);
    if (pattern.peers.empty())
      addOnce(mailbox.wanted, message + " from itself");
    for (ProcessId peer : pattern.peers) {
      std::string sender = vocabulary.spell(peer);
      addOnce(mailbox.senders, sender);
      addOnce(mailbox.wanted, message + " from " + sender);
      auto isPeer = [&](const Thread &thread) { return thread.process == peer; };
      if (const Message *head = interpreter.head(configuration, index, receive, peer))
        addOnce(mailbox.unwanted, vocabulary.spell(head->label) +
                                      (head->tag ? " with " + std::to_string(head->tag) : "") +
                                      " from " + sender);
      else if (llvm::find_if(configuration.threads, isPeer)->isFinished())
        addOnce(mailbox.finished, sender);
    }
  }
  return mailbox.describe();
}

} // namespace parley::plain
