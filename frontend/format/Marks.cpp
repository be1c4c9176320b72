#include "frontend/format/Marks.h"

#include "frontend/syntax/ParseItems.h"
#include "frontend/syntax/Reader.h"

namespace parley::format {
namespace {

using syntax::Kind;
using syntax::Parser;
using Tree = antlr4::ParserRuleContext;

/// Whether the rule is a pair of braces, between which the items have trees of their own.
bool holdsItems(size_t rule) {
  return rule == Parser::RuleBlock || rule == Parser::RuleGraphBody ||
         rule == Parser::RuleSystemBody || rule == Parser::RuleAutomatonBody ||
         rule == Parser::RuleNetworkBody;
}

/// Such as the operators of `0..N-1`, `a/b` and `P.count`.
bool isTightOnBothSides(size_t type, size_t rule) {
  return rule == Parser::RuleBound || (type == Kind::RANGE && rule == Parser::RuleType) ||
         (type == Kind::SLASH && rule == Parser::RuleFactor) ||
         (type == Kind::DOT && rule == Parser::RuleMember);
}

bool clingsToPrevious(size_t type, size_t rule) {
  switch (type) {
  case Kind::SEMICOLON:
  case Kind::COMMA:
  case Kind::CLOSE_PAREN:
  case Kind::CLOSE_BRACKET:
    return true;
  case Kind::COLON:
    return rule != Parser::RuleEvent && rule != Parser::RuleTransition;
  case Kind::OPEN_PAREN:
    return rule == Parser::RuleArguments || rule == Parser::RuleParameters;
  case Kind::OPEN_BRACKET:
    return rule == Parser::RuleSubscript;
  case Kind::STAR:
  case Kind::PLUS:
  case Kind::QUESTION:
    return rule == Parser::RuleFactor;
  default:
    return false;
  }
}

class Marker {
public:
  Marker(const syntax::Tokens &tokens, std::vector<Mark> &marks) : tokens(tokens), marks(marks) {}

  void markItem(Tree &item) {
    size_t first = tokens.indexOf(item.start);
    marks[first].itemSize = tokens.indexOf(item.stop) + 1 - first;
    markTree(item);
  }

private:
  void markTree(Tree &tree) {
    size_t rule = tree.getRuleIndex();
    if (holdsItems(rule))
      return;
    bool followsOperand = false;
    for (antlr4::tree::ParseTree *child : tree.children) {
      Tree *inner = grammar::asRule(child);
      if (inner)
        markTree(*inner);
      else
        markToken(tokens.indexOf(grammar::asTerminal(child)->getSymbol()), rule, followsOperand);
      followsOperand = inner && inner->getRuleIndex() == Parser::RuleOperand;
    }
  }

  void markToken(size_t index, size_t rule, bool followsOperand) {
    size_t type = tokens.typeAt(index);
    Mark &mark = marks[index];
    bool isSign = type == Kind::MINUS && !followsOperand;
    bool isTight = !isSign && isTightOnBothSides(type, rule);
    bool opens =
        type == Kind::OPEN_PAREN || type == Kind::PATTERN_OPEN || type == Kind::OPEN_BRACKET;
    mark.noSpaceBefore = isTight || clingsToPrevious(type, rule);
    mark.noSpaceAfter = isTight || isSign || opens;
    mark.endsLabel = type == Kind::COLON && rule == Parser::RuleStatement;
    if (type == Kind::OPEN_BRACE)
      markEnumerators(index + 1);
  }

  /// Each is laid out as an item, with its comma.
  void markEnumerators(size_t index) {
    while (tokens.typeAt(index) != Kind::CLOSE_BRACE) {
      marks[index].itemSize = tokens.typeAt(index + 1) == Kind::COMMA ? 2 : 1;
      index += marks[index].itemSize;
    }
  }

  const syntax::Tokens &tokens;
  std::vector<Mark> &marks;
};

} // namespace

std::optional<MarkedTokens> markTokens(const SourceFile &source, Diagnostics &diagnostics,
                                       const Budget &budget) {
  std::vector<Mark> marks;
  auto markItem = [&](const syntax::Tokens &tokens, Tree &item) {
    marks.resize(tokens.all.size());
    Marker(tokens, marks).markItem(item);
  };
  std::optional<syntax::Tokens> tokens = syntax::parseItems(source, diagnostics, budget, markItem);
  if (!tokens)
    return std::nullopt;
  // These stand between items, where the parser does not see them.
  marks.resize(tokens->all.size());
  for (auto [token, mark] : llvm::zip(tokens->all, marks)) {
    if (token.getType() == Kind::ALLOW)
      mark.itemSize = 1;
    mark.noSpaceBefore |= token.getType() == Kind::SEMICOLON;
  }
  return MarkedTokens{std::move(*tokens), std::move(marks)};
}

} // namespace parley::format
