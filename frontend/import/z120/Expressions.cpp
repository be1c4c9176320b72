// Operators, loop boundaries and reference expressions.

#include "frontend/import/z120/Translator.h"
#include "ir/support/Limits.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::z120 {

using syntax::locOf;

Fragment::Kind Translator::compositionOf(const antlr4::Token *keyword) {
  switch (keyword->getType()) {
  case Parser::ALT:
    return Fragment::Kind::Choice;
  case Parser::PAR:
    return Fragment::Kind::Parallel;
  case Parser::LOOP:
    return Fragment::Kind::Repeat;
  case Parser::OPT:
    return Fragment::Kind::Optional;
  case Parser::EXC:
    return Fragment::Kind::Break;
  default:
    return Fragment::Kind::Sequence;
  }
}

Rounds Translator::readRounds(Parser::ModifierContext *modifier) {
  Parser::LoopBoundaryContext *boundary = modifier->loopBoundary();
  if (modifier->LOOP() && !boundary)
    importer.approximate(locOf(modifier), "a loop without bounds is read as '<0, inf>', as in "
                                          "Parley; for Z.120's default write '<1, inf>'");
  if (!boundary)
    return {};

  auto read = [&](antlr4::Token *token) -> std::optional<uint32_t> {
    llvm::StringRef word = text(token);
    if (word.equals_insensitive("inf"))
      return std::nullopt;
    if (!llvm::all_of(word, llvm::isDigit)) {
      importer.approximate(locOf(token), "a loop bound that is not a number is skipped");
      return std::nullopt;
    }
    // A number too large to hold is past the limit on unrolling, as is its stand-in.
    uint32_t count = limits::unrolling + 1;
    llvm::to_integer(word, count, 10);
    return count;
  };
  if (text(boundary->least).equals_insensitive("inf"))
    importer.approximate(locOf(boundary), "an endless loop is read as one that may stop any time");
  Rounds rounds = {read(boundary->least).value_or(0),
                   read(boundary->most ? boundary->most : boundary->least)};
  // The standard runs a loop no times if its bounds are the wrong way round.
  return rounds.most && rounds.least > *rounds.most ? Rounds{0, 0} : rounds;
}

/// `list` is an operand, or smaller expressions with one operator between them.
FragmentId Translator::readExpression(grammar::RuleBase *list) {
  if (list->getRuleIndex() == Parser::RuleReferenceOperand)
    return readOperand(static_cast<Parser::ReferenceOperandContext *>(list));
  std::vector<FragmentId> parts;
  for (antlr4::tree::ParseTree *child : list->children)
    if (grammar::RuleBase *part = grammar::asRule(child))
      parts.push_back(readExpression(part));
  if (parts.size() == 1)
    return parts.front();
  antlr4::Token *keyword =
      static_cast<antlr4::tree::TerminalNode *>(list->children[1])->getSymbol();
  return diagram.add({.kind = compositionOf(keyword), .loc = locOf(list), .parts = parts});
}

FragmentId Translator::readOperand(Parser::ReferenceOperandContext *operand) {
  if (operand->chartParameterList() || operand->substitution())
    importer.approximate(locOf(operand),
                         "the parameters and substitutions of a reference are skipped");
  Parser::NameContext *name = operand->name();
  FragmentId result =
      name
          ? diagram.add({.kind = Fragment::Kind::Reference, .loc = locOf(name), .name = text(name)})
          : readExpression(operand->referenceExpression());
  std::vector<Parser::ModifierContext *> modifiers = operand->modifier();
  for (Parser::ModifierContext *modifier : llvm::reverse(modifiers))
    result = diagram.add({.kind = compositionOf(modifier->start),
                          .loc = locOf(modifier),
                          .parts = {result},
                          .rounds = readRounds(modifier)});
  return result;
}

} // namespace parley::z120
