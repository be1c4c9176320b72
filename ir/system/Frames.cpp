#include "ir/system/Frames.h"

#include "ir/support/Budget.h"
#include "ir/support/Text.h"
#include "ir/system/Evaluator.h"

namespace parley {
namespace {

using Kind = Instruction::Kind;

/// An `atomic` block is one step, so it cannot poll a budget.
constexpr size_t atomicStatementLimit = 10'000'000;

/// Sees later changes to the values of the frame.
class FrameEvaluator final : public TermEvaluator {
public:
  FrameEvaluator(const Frames &frames, const Frame &frame, llvm::ArrayRef<int32_t> shared = {})
      : TermEvaluator(frames, shared), frame(frame) {}

private:
  llvm::ArrayRef<int32_t> localsOf(BodyId) const override { return frame.values; }

  const Frame &frame;
};

void copyVariable(const Variable &variable, llvm::ArrayRef<int32_t> from, Values &to) {
  std::copy_n(from.begin() + variable.slot, variable.length, to.begin() + variable.slot);
}

void store(const Frames &frames, Frame &frame, llvm::MutableArrayRef<int32_t> shared, TermId target,
           int32_t value, Loc loc) {
  const Term &place = frames.system.terms[target];
  const Variable &variable = frames.system.variables[place.variable];
  FrameEvaluator evaluator(frames, frame, shared);
  uint32_t slot = evaluator.slotOf(place);
  evaluator.checkRange(variable.type, variable.name, value, loc);
  int32_t *values = variable.isShared() ? shared.data() : frame.values.data();
  uint32_t count = place.kind == Term::Kind::Element ? 1 : variable.length;
  std::fill_n(values + slot, count, value);
  if (frames.accesses && variable.isShared())
    frames.accesses->writes.insert_range(llvm::seq(slot, slot + count));
}

Fault faultOf(const Instruction &assertion) { return {assertion.loc, "this assertion is false"}; }

/// Runs a `Skip`, `Assign`, `Assert` or `Branch`, and gives the point after it.
PointId execute(const Frames &frames, Frame &frame, llvm::MutableArrayRef<int32_t> shared) {
  const Instruction &instruction = frames.at(frame);
  if (instruction.kind == Kind::Skip)
    return instruction.next;
  int32_t value = FrameEvaluator(frames, frame, shared).evaluate(instruction.value);
  if (instruction.kind == Kind::Branch && value)
    return instruction.blocks[0].entry;
  if (instruction.kind == Kind::Assert && !value)
    throw faultOf(instruction);
  if (instruction.kind == Kind::Assign)
    store(frames, frame, shared, instruction.subject, value,
          frames.system.terms[instruction.value].loc);
  return instruction.next;
}

PointId executeAtomic(const Frames &frames, Frame &frame, llvm::MutableArrayRef<int32_t> shared) {
  const CodeBlock &block = frames.at(frame).blocks[0];
  frame.point = block.entry;
  for (size_t count = 0; block.contains(frame.point); ++count) {
    if (count == atomicStatementLimit)
      throw Undecided("an atomic block runs more than " + countOf(count, "statement"));
    frame.point = execute(frames, frame, shared);
  }
  return frame.point;
}

bool isOffered(const Body &body, const CodeBlock &block, const TermEvaluator &evaluator) {
  if (block.guard && !evaluator.evaluate(block.guard))
    return false;
  const Instruction &first = body.code[block.entry];
  if (!block.contains(block.entry) || first.kind != Kind::Choose || first.next)
    return true;
  return llvm::any_of(first.blocks,
                      [&](const CodeBlock &inner) { return isOffered(body, inner, evaluator); });
}

bool isOpenPattern(const Term &term) {
  return term.kind == Term::Kind::Any || term.kind == Term::Kind::Bind;
}

llvm::SmallVector<ProcessId, 1> peersOf(const Frames &frames, const Instruction &instruction,
                                        ProcessId self, const TermEvaluator &evaluator) {
  const System &system = frames.system;
  const Term &peer = system.terms[instruction.subject];
  bool isFamily = peer.kind == Term::Kind::Member && isOpenPattern(system.terms[peer.left]);
  llvm::SmallVector<ProcessId, 1> peers;
  if (isFamily || isOpenPattern(peer)) {
    peers.reserve(system.processes.size());
    for (BodyId body : system.processes) {
      ProcessId process = system.bodies[body].process;
      if (process != self && (!isFamily || frames.vocabulary.processes[process] == peer.family))
        peers.push_back(process);
    }
    return peers;
  }
  ProcessId process(evaluator.evaluate(instruction.subject));
  if (!system.bodyOf(process))
    throw Fault{peer.loc, frames.vocabulary.spell(process) + " has no code in this system"};
  if (process != self)
    peers.push_back(process);
  else if (instruction.kind == Kind::Send)
    throw Fault{peer.loc, frames.vocabulary.spell(self) + " sends to itself"};
  return peers;
}

/// A receive may ask for a value outside the range: it then takes nothing.
Values fieldsOf(const Frames &frames, const Instruction &instruction,
                const TermEvaluator &evaluator) {
  Values values;
  const Signal &signal = frames.vocabulary.signals[instruction.signal];
  for (auto [field, argument] : llvm::zip(signal.fields, instruction.arguments))
    values.push_back(instruction.kind == Kind::Receive
                         ? evaluator.evaluate(argument)
                         : evaluator.evaluateFor({.data = field.type}, field.name, argument));
  return values;
}

Values argumentsOf(const System &system, const Instruction &call, const TermEvaluator &evaluator) {
  Values values;
  for (auto [id, argument] : llvm::zip(system.bodies[call.callee].parameters, call.arguments)) {
    const Variable &parameter = system.variables[id];
    values.push_back(evaluator.evaluateFor(parameter.type, parameter.name, argument));
  }
  return values;
}

Values resultOf(const Body &body, const Instruction &exit, const TermEvaluator &evaluator) {
  if (!body.result)
    return {};
  if (!exit.value)
    throw Fault{exit.loc, quote(body.name) + " ends without returning a value"};
  return {evaluator.evaluateFor(*body.result, body.name, exit.value)};
}

} // namespace

bool Operands::accepts(llvm::ArrayRef<int32_t> fields, int32_t messageTag) const {
  auto fits = [](int32_t wanted, int32_t value) { return wanted == any || wanted == value; };
  return fits(tag, messageTag) &&
         std::equal(values.begin(), values.end(), fields.begin(), fields.end(), fits);
}

Values Frames::initialShared() const {
  Values shared(system.sharedSize);
  for (const Variable &variable : system.variables)
    if (variable.isShared())
      std::fill_n(shared.begin() + variable.slot, variable.length, variable.initial);
  return shared;
}

Frame Frames::enter(BodyId id, llvm::ArrayRef<int32_t> arguments) const {
  const Body &body = system.bodies[id];
  Frame frame = {id, Body::entry, Values(body.frameSize)};
  // `final` may name a variable whose declaration the run never comes to.
  for (VariableId live : at(frame).live) {
    const Variable &variable = system.variables[live];
    std::fill_n(frame.values.begin() + variable.slot, variable.length, variable.type.data.low);
  }
  for (auto [parameter, argument] : llvm::zip(body.parameters, arguments))
    if (isLive(frame, parameter))
      frame.values[system.variables[parameter].slot] = argument;
  return frame;
}

Frame Frames::moveTo(Frame frame, PointId point) const {
  frame.point = point;
  llvm::SmallVector<int32_t, 64> before(frame.values.begin(), frame.values.end());
  llvm::fill(frame.values, 0);
  for (VariableId live : at(frame).live)
    copyVariable(system.variables[live], before, frame.values);
  return frame;
}

llvm::SmallVector<const CodeBlock *, 4> Frames::offeredBlocks(const Frame &frame) const {
  FrameEvaluator evaluator(*this, frame);
  llvm::SmallVector<const CodeBlock *, 4> offered;
  for (const CodeBlock &block : at(frame).blocks)
    if (isOffered(system.bodies[frame.body], block, evaluator))
      offered.push_back(&block);
  return offered;
}

llvm::SmallVector<Frame, 2> Frames::advance(const Frame &frame) const {
  const Instruction &instruction = at(frame);
  if (instruction.kind != Kind::Choose)
    return {perform(frame)};
  llvm::SmallVector<Frame, 2> frames;
  for (const CodeBlock *block : offeredBlocks(frame))
    frames.push_back(moveTo(frame, block->entry));
  if (instruction.next)
    frames.push_back(moveTo(frame, instruction.next));
  return frames;
}

Operands Frames::operands(const Frame &frame, ProcessId self,
                          llvm::ArrayRef<int32_t> shared) const {
  const Instruction &instruction = at(frame);
  FrameEvaluator evaluator(*this, frame, shared);
  Operands operands;
  switch (instruction.kind) {
  case Kind::Send:
  case Kind::Receive:
    operands.values = fieldsOf(*this, instruction, evaluator);
    operands.peers = peersOf(*this, instruction, self, evaluator);
    if (instruction.value)
      operands.tag = evaluator.evaluate(instruction.value);
    else if (instruction.kind == Kind::Receive)
      operands.tag = Operands::any;
    break;
  case Kind::Do:
    operands.values = fieldsOf(*this, instruction, evaluator);
    break;
  case Kind::Call:
  case Kind::Spawn:
    operands.values = argumentsOf(system, instruction, evaluator);
    break;
  case Kind::Return:
    operands.values = resultOf(system.bodies[frame.body], instruction, evaluator);
    break;
  case Kind::Acquire:
  case Kind::Release:
  case Kind::Try:
    operands.lock = LockId(evaluator.evaluate(instruction.subject));
    if (instruction.readSide && vocabulary.families[vocabulary.locks[operands.lock]].lockKind !=
                                    Family::LockKind::ReadWrite)
      throw Fault{instruction.loc, vocabulary.spell(operands.lock) + " is not an 'rw lock'"};
    break;
  case Kind::Read:
  case Kind::Write:
    operands.resource = ResourceId(evaluator.evaluate(instruction.subject));
    break;
  default:
    break;
  }
  return operands;
}

bool Frames::isOpen(const Frame &frame, llvm::ArrayRef<int32_t> shared) const {
  TermId condition = at(frame).value;
  return !condition || FrameEvaluator(*this, frame, shared).evaluate(condition);
}

std::optional<Fault> Frames::falseAssertion(const Frame &frame) const {
  const Instruction &instruction = at(frame);
  if (instruction.kind != Kind::Assert || FrameEvaluator(*this, frame).evaluate(instruction.value))
    return std::nullopt;
  return faultOf(instruction);
}

Frame Frames::perform(Frame frame, llvm::MutableArrayRef<int32_t> shared) const {
  const Instruction &instruction = at(frame);
  PointId next = instruction.next;
  if (instruction.kind <= Kind::Branch)
    next = execute(*this, frame, shared);
  else if (instruction.kind == Kind::Atomic)
    next = executeAtomic(*this, frame, shared);
  return moveTo(std::move(frame), next);
}

Frame Frames::receive(Frame frame, ProcessId sender, llvm::ArrayRef<int32_t> fields,
                      int32_t tag) const {
  const Instruction &instruction = at(frame);
  auto bind = [&](TermId term, int32_t value) {
    if (term && system.terms[term].kind == Term::Kind::Bind)
      frame.values[system.variables[system.terms[term].variable].slot] = value;
  };
  for (auto [argument, value] : llvm::zip(instruction.arguments, fields))
    bind(argument, value);
  bind(instruction.value, tag);
  bind(instruction.subject, sender.index);
  const Term &peer = system.terms[instruction.subject];
  if (peer.kind == Term::Kind::Member)
    bind(peer.left, sender.index - vocabulary.families[peer.family].first);
  return moveTo(std::move(frame), instruction.next);
}

Frame Frames::suspend(Frame caller) const {
  const Instruction &call = at(caller);
  const Body &body = system.bodies[caller.body];
  VariableId replaced;
  Values kept(caller.values.size());
  auto keep = [&](VariableId id) { copyVariable(system.variables[id], caller.values, kept); };
  if (call.subject && system.terms[call.subject].kind == Term::Kind::Variable)
    replaced = system.terms[call.subject].variable;
  else
    system.walk(call.subject, [&](const Term &term) {
      if (term.variable)
        keep(term.variable);
    });
  for (VariableId live : body.code[call.next].live)
    if (live != replaced)
      keep(live);
  if (call.otherwise)
    llvm::for_each(body.code[call.otherwise].live, keep);
  caller.values = std::move(kept);
  return caller;
}

Frame Frames::resume(Frame caller, llvm::ArrayRef<int32_t> result) const {
  const Instruction &call = at(caller);
  if (call.subject)
    store(*this, caller, {}, call.subject, result[0], call.loc);
  return moveTo(std::move(caller), call.next);
}

bool Frames::isLive(const Frame &frame, VariableId handle) const {
  return llvm::binary_search(at(frame).live, handle);
}

} // namespace parley
