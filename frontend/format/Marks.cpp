#include "frontend/format/Marks.h"

#include "frontend/syntax/Reader.h"

namespace parley::format {
namespace {

using antlr4::tree::TerminalNode;
using syntax::Kind;
using syntax::Parser;
using Tree = antlr4::ParserRuleContext;

/// The rule for the items between the braces of `body`.
std::optional<size_t> itemRuleOf(size_t body) {
  switch (body) {
  case Parser::RuleBlock:
    return Parser::RuleStatement;
  case Parser::RuleGraphBody:
    return Parser::RuleGraphMember;
  case Parser::RuleSystemBody:
    return Parser::RuleSystemMember;
  case Parser::RuleAutomatonBody:
    return Parser::RuleTransition;
  case Parser::RuleNetworkBody:
    return Parser::RuleNetworkMember;
  default:
    return std::nullopt;
  }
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
  explicit Marker(syntax::Tokens &tokens)
      : marks(tokens.all.size()), tokens(tokens), reader(tokens, allows, diagnostics) {}

  void markItems(size_t rule, syntax::Span span) {
    reader.readItems(
        rule, span,
        [&](Tree &item) {
          size_t first = tokens.indexOf(item.start);
          marks[first].itemSize = tokens.indexOf(item.stop) + 1 - first;
          markTree(item);
        },
        [](syntax::Span) {});
  }

  std::vector<Mark> marks;

private:
  void markTree(Tree &tree) {
    size_t rule = tree.getRuleIndex();
    if (std::optional<size_t> itemRule = itemRuleOf(rule))
      return markItems(*itemRule, reader.contents(tokens.indexOf(tree.start)));
    bool followsOperand = false;
    for (antlr4::tree::ParseTree *child : tree.children) {
      auto *inner = dynamic_cast<Tree *>(child);
      if (inner)
        markTree(*inner);
      else
        markToken(tokens.indexOf(static_cast<TerminalNode *>(child)->getSymbol()), rule,
                  followsOperand);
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

  syntax::Tokens &tokens;
  std::vector<syntax::Allow> allows;
  Diagnostics diagnostics;
  syntax::Reader reader;
};

} // namespace

std::vector<Mark> markTokens(syntax::Tokens &tokens) {
  Marker marker(tokens);
  marker.markItems(Parser::RuleDeclaration, {0, tokens.all.size() - 1});
  // These stand between items, where the parser does not see them.
  for (auto [token, mark] : llvm::zip(tokens.all, marker.marks)) {
    if (token.getType() == Kind::ALLOW)
      mark.itemSize = 1;
    mark.noSpaceBefore |= token.getType() == Kind::SEMICOLON;
  }
  return std::move(marker.marks);
}

} // namespace parley::format
