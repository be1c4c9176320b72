// Prints a system as source. Instructions keep the blocks that they were written with, and a `goto`
// makes up for any other flow of control.

#include "ir/print/Print.h"

#include "ir/print/LineBreaker.h"
#include "ir/support/Text.h"
#include "ir/system/Spell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley {
namespace {

using Kind = Instruction::Kind;

class BodyPrinter {
public:
  BodyPrinter(const System &system, const Body &body, const TermSpeller &speller,
              llvm::ArrayRef<std::string> bodyNames, Printer &printer)
      : system(system), code(body.code), speller(speller), bodyNames(bodyNames), printer(printer) {
    for (const std::string &mark : system.marks)
      labelNames.insert(mark);
    for (const Instruction &instruction : code)
      for (MarkId mark : instruction.marks)
        ++markUses[mark];
    auto isClosing = [](const Instruction &instruction) {
      return instruction.implicit && instruction.kind != Kind::Release;
    };
    closing = PointId(llvm::find_if(code, isClosing) - code.begin());
  }

  void print() {
    PointId end = closing.index < code.size() ? PointId(closing.index + 1) : closing;
    // The first round finds the places that need labels.
    for (llvm::raw_ostream *round : {&llvm::nulls(), &printer.out}) {
      out = round;
      block({Body::entry, end}, {});
    }
  }

private:
  /// Past the releases that a `goto` brings with it.
  PointId destination(PointId point) const {
    while (point > closing && code[point].kind == Kind::Release)
      point = code[point].next;
    return point;
  }

  unsigned indent() const { return 2 * (depth + 1); }
  llvm::raw_ostream &line() { return out->indent(indent()); }

  MarkId onlyMarkAt(PointId point) const {
    auto found =
        llvm::find_if(code[point].marks, [&](MarkId id) { return markUses.lookup(id) == 1; });
    return found == code[point].marks.end() ? MarkId() : *found;
  }

  /// Names a place after the first message or action that is written from there on.
  std::string hintFor(PointId point) const {
    constexpr size_t furthest = 8;
    for (const Instruction &step :
         llvm::ArrayRef(&code[point], code.size() - point.index).take_front(furthest)) {
      const char *verb = step.kind == Kind::Send ? "send_"
                         : step.kind == Kind::Do ? "do_"
                                                 : "await_";
      if (step.signal)
        return verb + printer.vocabulary.signals[step.signal].name;
    }
    return "next";
  }

  std::string jumpTo(PointId point) {
    point = destination(point);
    if (point == loopExit)
      return "break;";
    if (MarkId mark = onlyMarkAt(point))
      return "goto " + spellName(system.marks[mark]) + ";";
    auto [label, isNew] = labels.try_emplace(point);
    if (isNew)
      label->second = spellName(labelNames.fresh(hintFor(point)));
    return "goto " + label->second + ";";
  }

  void printLabels(PointId point) {
    if (auto label = labels.find(point); label != labels.end())
      line() << label->second << ":\n";
    for (MarkId mark : code[point].marks) {
      // Only the rounds of a `for` may share a label.
      if (markUses.lookup(mark) > 1)
        line() << "for once in 0..0 { " << spellName(system.marks[mark]) << ": }\n";
      else
        line() << spellName(system.marks[mark]) << ":\n";
    }
  }

  /// `after` is where control goes when it runs off the end of the text.
  void sequence(PointId begin, PointId end, PointId after) {
    for (PointId point = begin; point < end;) {
      const Instruction &instruction = code[point];
      PointId following =
          instruction.blocks.empty() ? PointId(point.index + 1) : instruction.blocks.back().end;
      printLabels(point);
      if (!instruction.implicit)
        statement(point, following < end ? following : after);
      point = following;
    }
  }

  bool isBlank(const CodeBlock &block) const {
    auto printsNothing = [&](uint32_t index) {
      PointId point(index);
      return code[point].implicit && code[point].marks.empty() && !labels.contains(point);
    };
    return !block.guard &&
           llvm::all_of(llvm::seq(block.begin.index, block.end.index), printsNothing);
  }

  void block(const CodeBlock &block, PointId after) {
    if (isBlank(block)) {
      *out << "{ }";
      return;
    }
    *out << "{\n";
    {
      llvm::SaveAndRestore deeper(depth, depth + 1);
      if (block.guard)
        line() << "when " << speller.spell(block.guard) << ";\n";
      sequence(block.begin, block.end, after);
    }
    line() << "}";
  }

  void statement(PointId point, PointId after) {
    const Instruction &instruction = code[point];
    Printer::Allowing allowing(printer, out == &printer.out ? instruction.loc : Loc(), indent());
    bool jumps = instruction.next && destination(instruction.next) != after;
    if (instruction.kind == Kind::Skip) {
      // The `for` around a shared label is a `skip` already.
      if (jumps || instruction.marks.empty() || markUses.lookup(instruction.marks.back()) == 1)
        line() << (jumps ? jumpTo(instruction.next) : "skip;") << "\n";
    } else if (instruction.blocks.empty() && instruction.kind != Kind::Choose) {
      line() << speller.spellStatement(instruction, bodyNames) << ";\n";
      if (jumps)
        line() << jumpTo(instruction.next) << "\n";
    } else {
      line();
      compound(point, after);
      *out << "\n";
    }
  }

  void compound(PointId point, PointId after) {
    const Instruction &instruction = code[point];
    if (instruction.loops) {
      *out << (instruction.value ? "while " + speller.spell(instruction.value) + " " : "loop ");
      llvm::SaveAndRestore inner(loopExit, after);
      block(instruction.blocks[0], point);
    } else if (instruction.kind == Kind::Branch) {
      conditional(point, after);
    } else if (instruction.kind == Kind::Choose) {
      choice(instruction, after);
    } else if (instruction.kind == Kind::Atomic) {
      atomic(instruction, after);
    } else {
      *out << (instruction.kind == Kind::Try ? "try " : "locked ") << speller.spellLock(instruction)
           << " ";
      block(instruction.blocks[0], after);
      otherwise(instruction, after);
    }
  }

  void otherwise(const Instruction &instruction, PointId after) {
    if (instruction.blocks.size() < 2 || instruction.blocks[1].begin == instruction.blocks[1].end)
      return;
    *out << " else ";
    block(instruction.blocks[1], after);
  }

  bool isLoneConditional(const CodeBlock &block) const {
    if (block.begin == block.end)
      return false;
    const Instruction &first = code[block.begin];
    return first.kind == Kind::Branch && !first.loops && first.blocks.back().end == block.end &&
           first.marks.empty() && !labels.contains(block.begin);
  }

  void conditional(PointId point, PointId after) {
    for (;; point = code[point].blocks[1].begin) {
      *out << "if " << speller.spell(code[point].value) << " ";
      block(code[point].blocks[0], after);
      if (!isLoneConditional(code[point].blocks[1]))
        return otherwise(code[point], after);
      *out << " else ";
    }
  }

  void choice(const Instruction &instruction, PointId after) {
    *out << (instruction.next ? "opt " : "choice ");
    if (instruction.blocks.empty())
      *out << "{ when false; }";
    llvm::interleave(
        instruction.blocks, [&](const CodeBlock &branch) { block(branch, after); },
        [&] { *out << " or "; });
  }

  void atomic(const Instruction &instruction, PointId after) {
    const CodeBlock &inner = instruction.blocks[0];
    std::string wait = instruction.value ? "await " + speller.spell(instruction.value) + ";" : "";
    if (inner.begin == inner.end && !wait.empty()) {
      *out << wait;
      return;
    }
    *out << "atomic {\n";
    {
      llvm::SaveAndRestore deeper(depth, depth + 1);
      if (!wait.empty())
        line() << wait << "\n";
      sequence(inner.begin, inner.end, after);
    }
    line() << "}";
  }

  const System &system;
  const Store<PointId, Instruction> &code;
  const TermSpeller &speller;
  llvm::ArrayRef<std::string> bodyNames;
  Printer &printer;
  llvm::raw_ostream *out = nullptr;
  unsigned depth = 0;
  /// The end of the text; what lies beyond it is implicit.
  PointId closing;
  PointId loopExit;
  NameSet labelNames = {};
  llvm::DenseMap<MarkId, unsigned> markUses;
  llvm::DenseMap<PointId, std::string> labels;
};

/// Unrolling puts variables of one name into one block, and none may hide a declared name.
std::vector<std::string> nameVariables(const System &system, const Vocabulary &vocabulary) {
  llvm::StringSet<> global;
  for (const Family &family : vocabulary.families)
    global.insert(family.name);
  for (const Enum &enumeration : vocabulary.enums) {
    global.insert(enumeration.name);
    global.insert_range(enumeration.members);
  }
  Store<BodyId, NameSet> locals(system.bodies.size(), NameSet({}));
  NameSet shared({});
  std::vector<std::string> names;
  for (const Variable &variable : system.variables) {
    NameSet &taken = variable.body ? locals[variable.body] : shared;
    std::string name = taken.fresh(variable.name);
    while (global.contains(name))
      name = taken.fresh(variable.name);
    if (variable.isShared())
      global.insert(name);
    names.push_back(spellName(name));
  }
  return names;
}

std::string headingOf(const Body &body, llvm::StringRef name, const TermSpeller &speller) {
  if (body.process)
    return "process " + name.str();
  std::vector<std::string> parameters;
  parameters.reserve(body.parameters.size());
  for (VariableId id : body.parameters)
    parameters.push_back(speller.spellDeclaration(id));
  return "proc " + name.str() + "(" + llvm::join(parameters, ", ") + ")" +
         (body.result ? ": " + speller.spell(*body.result) : "");
}

} // namespace

void print(const System &system, llvm::StringRef name, Printer &printer) {
  std::vector<std::string> names = nameVariables(system, printer.vocabulary);
  TermSpeller speller(system, printer.vocabulary, names);
  NameSet procedures({});
  std::vector<std::string> bodyNames;
  for (const Body &body : system.bodies)
    bodyNames.push_back(body.process ? printer.vocabulary.spell(body.process)
                                     : spellName(procedures.fresh(body.name)));

  llvm::raw_ostream &out = printer.out;
  out << "system " << name << " {\n";
  for (VariableId id : system.variables.ids())
    if (const Variable &variable = system.variables[id]; variable.isShared())
      out << "  shared " << speller.spellDeclaration(id) << " = "
          << speller.spell(variable.type, variable.initial) << ";\n";
  std::vector<BodyId> order = system.processes;
  llvm::copy_if(system.bodies.ids(), std::back_inserter(order),
                [&](BodyId id) { return !system.bodies[id].process; });
  for (BodyId id : order) {
    const Body &body = system.bodies[id];
    Printer::Allowing allowing(printer, body.loc, 2);
    out << "  " << headingOf(body, bodyNames[id.index], speller) << " ";
    BodyPrinter(system, body, speller, bodyNames, printer).print();
    out << "\n";
  }
  speller.qualifies = true;
  if (system.final)
    printWrapped("final " + speller.spell(system.final) + ";", 2, out);
  out << "}\n";
}

} // namespace parley
