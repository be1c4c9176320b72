#include "ir/print/Print.h"
#include "ir/logic/Spell.h"
#include "ir/pattern/Spell.h"
#include "ir/print/LineBreaker.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

using Kind = Subformula::Kind;

/// How tightly a form binds, loosest first. A quantifier reaches as far right as it can.
enum class Binds : uint8_t { Quantifier, Iff, Implies, Or, And, Not, Atom };

Binds strengthOf(Kind kind) {
  switch (kind) {
  case Kind::Forall:
  case Kind::Exists:
    return Binds::Quantifier;
  case Kind::Iff:
    return Binds::Iff;
  case Kind::Implies:
    return Binds::Implies;
  case Kind::Or:
    return Binds::Or;
  case Kind::And:
    return Binds::And;
  case Kind::Not:
    return Binds::Not;
  default:
    return Binds::Atom;
  }
}

class FormulaPrinter {
public:
  using Namer = llvm::function_ref<std::string(llvm::StringRef)>;

  FormulaPrinter(const Formula &formula, const Vocabulary &vocabulary, LineBreaker &out,
                 Namer freshName)
      : formula(formula), vocabulary(vocabulary), out(out), freshName(freshName) {
    for (const FormulaVariable &variable : formula.variables)
      names.add(spellName(variable.name));
  }

  /// The names of the derived formulas that it refers to.
  llvm::DenseMap<ObjectId, std::string> references;

  /// Adds parentheses if the subformula binds less tightly than `needed`.
  void print(SubformulaId id, Binds needed) {
    const Subformula &part = formula[id];
    if ((part.kind == Kind::And || part.kind == Kind::Or) && part.operands.size() == 1)
      return print(part.body(), needed);
    bool parenthesized = strengthOf(part.kind) < needed;
    out << (parenthesized ? "(" : "");
    // A whole body begins its line, and its operands stand under one another.
    out.open(LineBreaker::Breaks::Everywhere,
             needed == Binds::Quantifier && !part.isQuantifier() ? 0 : 2);
    printBare(part);
    out.close();
    out << (parenthesized ? ")" : "");
  }

private:
  void printBare(const Subformula &part) {
    switch (part.kind) {
    case Kind::True:
    case Kind::False:
      out << (part.kind == Kind::True ? "true" : "false");
      return;
    case Kind::Reference:
      out << references.lookup(part.derived);
      return;
    case Kind::InClass:
      out << names[part.x] << " in ";
      out.source(spell(formula.classes[part.letters], vocabulary));
      return;
    case Kind::InSet:
      return printRelation(part, "in");
    case Kind::Equal:
      return printRelation(part, "==");
    case Kind::Before:
      return printRelation(part, "<");
    case Kind::AtMost:
      return printRelation(part, "<=");
    case Kind::Message:
      return printRelation(part, "->");
    case Kind::Next:
      out << "next(" << names[part.x] << ", " << names[part.y] << ")";
      return;
    case Kind::Not:
      out << "not ";
      return print(part.body(), Binds::Not);
    case Kind::And:
      return printChain(part, "and", Binds::Not);
    case Kind::Or:
      return printChain(part, "or", Binds::And);
    case Kind::Implies:
      return printChain(part, "implies", Binds::Or);
    case Kind::Iff:
      return printChain(part, "iff", Binds::Implies);
    case Kind::Forall:
    case Kind::Exists:
      out.open(LineBreaker::Breaks::WhereNeeded, 4);
      return printQuantifier(part);
    }
  }

  void printRelation(const Subformula &part, llvm::StringRef sign) {
    out << names[part.x] << " " << sign << " " << names[part.y];
  }

  void printChain(const Subformula &part, llvm::StringRef word, Binds needed) {
    for (auto [index, operand] : llvm::enumerate(part.operands)) {
      if (index > 0) {
        out.space();
        out << word << " ";
      }
      print(operand, needed);
    }
  }

  /// Quantifiers in a row are one group, which the last of them closes.
  void printQuantifier(const Subformula &part) {
    const FormulaVariable &variable = formula.variables[part.x];
    Spellings &spellings = spellingsOf[variable.name];
    if (spellings.inUse == spellings.all.size())
      spellings.all.push_back(freshName(variable.name));
    names[part.x] = spellings.all[spellings.inUse++];

    out << (part.kind == Kind::Forall ? "forall " : "exists ") << (variable.isSet ? "set " : "");
    if (part.domain())
      printBare(formula[part.domain()]);
    else
      out << names[part.x];
    out << ":";
    if (const Subformula &body = formula[part.body()]; body.isQuantifier()) {
      out.space();
      printQuantifier(body);
    } else {
      out.close();
      out.space();
      print(part.body(), Binds::Quantifier);
    }
    --spellings.inUse;
  }

  /// Inlining can nest variables of one name, which then need a spelling each.
  struct Spellings {
    std::vector<std::string> all;
    size_t inUse = 0;
  };

  const Formula &formula;
  const Vocabulary &vocabulary;
  LineBreaker &out;
  Namer freshName;
  llvm::StringMap<Spellings> spellingsOf;
  Store<BinderId, std::string> names;
};

} // namespace

void print(const Formula &formula, llvm::StringRef name, Printer &printer) {
  auto freshName = [&](llvm::StringRef hint) { return printer.freshName(hint); };
  LineBreaker lines;
  FormulaPrinter body(formula, printer.vocabulary, lines, freshName);
  for (const Subformula &part : formula.parts)
    if (part.kind == Kind::Reference)
      body.references[part.derived] = printer.declare(part.derived);
  printer.out << "formula " << name << " =\n  ";
  body.print(formula.root, Binds::Quantifier);
  (lines << ";").print(printer.out, 2);
  printer.out << "\n";
}

std::string spellBriefly(const Formula &formula, SubformulaId part, const Vocabulary &vocabulary) {
  constexpr size_t longest = 80;
  LineBreaker lines;
  FormulaPrinter(formula, vocabulary, lines, spellName).print(part, Binds::Quantifier);
  std::string text = lines.flat();

  std::string brief;
  for (llvm::StringRef word : llvm::split(text, ' ')) {
    if (!brief.empty() && brief.size() + word.size() > longest)
      return brief + " ...";
    brief += (brief.empty() ? "" : " ") + word.str();
  }
  return brief;
}

} // namespace parley
