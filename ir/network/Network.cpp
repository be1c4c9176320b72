#include "ir/network/Network.h"

#include "ir/model/Verify.h"
#include "ir/pattern/Spell.h"
#include "ir/print/LineBreaker.h"
#include "ir/print/Print.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

std::string spellSides(const Rule &rule, const Vocabulary &vocabulary) {
  return spell(rule.left, vocabulary) + " -> " + spell(rule.right, vocabulary);
}

} // namespace

std::string Rule::title(const Vocabulary &vocabulary) const {
  if (!name.empty())
    return spellName(name);
  return step ? "step" : spellSides(*this, vocabulary);
}

void print(const Network &network, llvm::StringRef name, Printer &printer) {
  // Spelling a pattern may print declarations, which must not land inside this one.
  std::string body;
  llvm::raw_string_ostream out(body);
  printWrapped("start " + spell(network.start, printer) + ";", 2, out);
  for (const Rule &rule : network.rules) {
    std::string line = rule.step ? "step " : "rule ";
    line += rule.name.empty() ? "" : spellName(rule.name) + ": ";
    line += rule.step ? spell(*rule.step, printer) : spellSides(rule, printer.vocabulary);
    printWrapped(line + ";", 2, out);
  }
  printer.out << (network.isRing ? "ring " : "line ") << name << " {\n" << body << "}\n";
}

void verify(const Network &network, const Vocabulary &vocabulary) {
  verify(network.start, vocabulary);
  require(unify(network.start.letters, LetterKind::Symbol) == LetterKind::Symbol,
          "a network starts from words of symbols");
  for (const Rule &rule : network.rules) {
    for (SymbolId symbol : llvm::concat<const SymbolId>(rule.left, rule.right))
      require(symbol.index < vocabulary.symbols.size(), "a rule has declared symbols");
    if (!rule.step)
      continue;
    verify(*rule.step, vocabulary);
    require(unify(rule.step->letters, LetterKind::Rewrite).has_value(), "a step rewrites symbols");
  }
}

} // namespace parley
