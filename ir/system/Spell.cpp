#include "ir/system/Spell.h"

#include "ir/support/SignalName.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

enum Precedence { Iff, Implies, Or, And, Not, Comparison, Sum, Product };

Precedence precedenceOf(Operator op) {
  if (isArithmetic(op))
    return op == Operator::Add || op == Operator::Subtract ? Sum : Product;
  static constexpr Precedence logical[] = {And, Or, Implies, Iff};
  return isLogical(op) ? logical[size_t(op) - size_t(Operator::And)] : Comparison;
}

std::string bracketed(const std::string &text, bool needed) {
  return needed ? "(" + text + ")" : text;
}

} // namespace

std::string TermSpeller::spell(TermId id, int level) const {
  const Term &term = system.terms[id];
  switch (term.kind) {
  case Term::Kind::Constant:
    return spell(term.type, term.value);
  case Term::Kind::Variable:
    return spellPlace(term.variable);
  case Term::Kind::Element:
    return spellPlace(term.variable) + "[" + spell(term.left) + "]";
  case Term::Kind::Member:
    return spellName(vocabulary.families[term.family].name) + "[" + spell(term.left) + "]";
  case Term::Kind::Not:
    return bracketed("not " + spell(term.left, Comparison + 1), level > Not);
  case Term::Kind::Binary: {
    Precedence own = precedenceOf(term.op);
    bool groupsLeft = own != Comparison && own != Implies;
    bool groupsRight = own == And || own == Or || own == Implies;
    return bracketed(spell(term.left, own + !groupsLeft) + " " + parley::spell(term.op).str() +
                         " " + spell(term.right, own + !groupsRight),
                     level > own);
  }
  case Term::Kind::Any:
    return "_";
  case Term::Kind::Bind:
    return "let " + nameOf(term.variable);
  case Term::Kind::At:
    return vocabulary.spell(ProcessId(term.value)) + " at " + spellName(system.marks[term.mark]);
  }
  llvm_unreachable("every kind of term is handled");
}

std::string TermSpeller::spell(ValueType type, int32_t value) const {
  switch (type.sort) {
  case ValueType::Sort::Process:
    return vocabulary.spell(ProcessId(value));
  case ValueType::Sort::Lock:
    return vocabulary.spell(LockId(value));
  case ValueType::Sort::Resource:
    return vocabulary.spell(ResourceId(value));
  default:
    return vocabulary.spell(type.data, value);
  }
}

std::string TermSpeller::spell(ValueType type) const {
  static constexpr const char *sorts[] = {"", "process", "lock", "resource", "thread"};
  return type.sort == ValueType::Sort::Data ? vocabulary.spell(type.data)
                                            : sorts[size_t(type.sort)];
}

std::string TermSpeller::nameOf(VariableId variable) const {
  return names.empty() ? spellName(system.variables[variable].name) : names[variable.index];
}

std::string TermSpeller::spellPlace(VariableId variable) const {
  BodyId body = system.variables[variable].body;
  if (!qualifies || !body)
    return nameOf(variable);
  return vocabulary.spell(system.bodies[body].process) + "." + nameOf(variable);
}

std::string TermSpeller::spellSignal(const Instruction &instruction) const {
  return spellSignalName(vocabulary.signals[instruction.signal].name) +
         bracketed(spellArguments(instruction), !instruction.arguments.empty());
}

std::string TermSpeller::spellArguments(const Instruction &instruction) const {
  auto spelt = llvm::map_range(instruction.arguments, [&](TermId term) { return spell(term); });
  return llvm::join(llvm::to_vector(spelt), ", ");
}

std::string TermSpeller::spellDeclaration(VariableId variable) const {
  const Variable &declared = system.variables[variable];
  std::string type = spell(declared.type);
  if (declared.isArray && declared.type.data.kind == Type::Kind::Int)
    type = "(" + type + ")";
  if (declared.isArray)
    type += "[" + std::to_string(declared.length) + "]";
  return nameOf(variable) + ": " + type;
}

std::string TermSpeller::spellLock(const Instruction &instruction) const {
  return (instruction.readSide ? "shared " : "") + spell(instruction.subject);
}

std::string TermSpeller::spellTarget(const Instruction &instruction) const {
  if (!instruction.subject)
    return "";
  if (instruction.declares)
    return "var " + spellDeclaration(system.terms[instruction.subject].variable) + " = ";
  return spell(instruction.subject) + " = ";
}

std::string TermSpeller::spellStatement(const Instruction &instruction,
                                        llvm::ArrayRef<std::string> bodyNames) const {
  using Kind = Instruction::Kind;
  auto call = [&] {
    BodyId callee = instruction.callee;
    return (bodyNames.empty() ? spellName(system.bodies[callee].name) : bodyNames[callee.index]) +
           "(" + spellArguments(instruction) + ")";
  };
  auto after = [&](const char *word, TermId term) { return term ? word + spell(term) : ""; };
  std::string handle = instruction.handle ? nameOf(instruction.handle) : "";
  switch (instruction.kind) {
  case Kind::Assign:
    return spellTarget(instruction) + spell(instruction.value);
  case Kind::Assert:
    return after("assert ", instruction.value);
  case Kind::Call:
    return spellTarget(instruction) + call();
  case Kind::Return:
    return "return" + after(" ", instruction.value);
  case Kind::Send:
    return "send " + spellSignal(instruction) + after(" to ", instruction.subject) +
           after(" with ", instruction.value);
  case Kind::Receive:
    return "receive " + spellSignal(instruction) + after(" from ", instruction.subject) +
           after(" with ", instruction.value);
  case Kind::Do:
    return "do " + spellSignal(instruction);
  case Kind::Acquire:
    return "acquire " + spellLock(instruction);
  case Kind::Release:
    return "release " + spellLock(instruction);
  case Kind::Read:
    return after("read ", instruction.subject);
  case Kind::Write:
    return after("write ", instruction.subject);
  case Kind::Spawn:
    return "spawn " + call() + (handle.empty() ? "" : " as " + handle);
  case Kind::Join:
    return handle.empty() ? "join" : "join " + handle;
  default:
    return "end";
  }
}

} // namespace parley
