#include "frontend/syntax/Explain.h"

#include "frontend/syntax/Scan.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"

#include "grammar/ParleyParser.h"

namespace parley::syntax {
namespace {

using antlr4::ParserRuleContext;
using Parser = grammar::ParleyParser;

struct Wording {
  size_t rule;
  /// What is expected where the rule should begin.
  llvm::StringLiteral wanted;
  /// What it is called once it is written. Without this, its last part is named instead.
  llvm::StringLiteral written = "";
};

constexpr Wording wordings[] = {
    {Parser::RuleDeclaration, "a declaration"},
    {Parser::RuleStatement, "a statement"},
    {Parser::RuleGraphMember, "a node, or edges such as 'start -> A;'"},
    {Parser::RuleSystemMember, "'process', 'proc', 'shared' or 'final'"},
    {Parser::RuleTransition, "a transition such as 'a -> b : letter;'"},
    {Parser::RuleNetworkMember, "'start', 'rule' or 'step'"},
    {Parser::RuleClaim, "a check such as 'safe(G)'", "the assertion"},
    {Parser::RuleParameter, "a parameter", "the parameter"},
    {Parser::RuleType, "a type", "the type"},
    {Parser::RuleBound, "a bound"},
    {Parser::RuleSignal, "a message", "the message"},
    {Parser::RuleSignalName, "a name"},
    {Parser::RuleExpression, "an expression", "the expression"},
    {Parser::RuleOperand, "an expression"},
    {Parser::RuleItem, "an event, a thread or a symbol"},
    {Parser::RulePattern, "a pattern", "the pattern"},
    {Parser::RuleSequence, "a pattern"},
    {Parser::RuleAtom, "a pattern"},
    {Parser::RuleReference, "a name"},
    {Parser::RuleName, "a name"},
};

const Wording *wordingOf(const ParserRuleContext &rule, const Tokens &tokens) {
  static constexpr Wording action = {Parser::RuleSignal, "an action", "the action"};
  static constexpr Wording domain = {Parser::RuleType, "a type", "the class"};
  if (rule.getRuleIndex() == Parser::RuleType && rule.start->getType() == Kind::OPEN_BRACKET)
    return &domain;
  const auto *found = std::ranges::find(wordings, rule.getRuleIndex(), &Wording::rule);
  if (found == std::end(wordings))
    return nullptr;
  if (found->rule != Parser::RuleSignal)
    return found;
  size_t verb = tokens.typeAt(tokens.indexOf(rule.start) - 1);
  return verb == Kind::DO || verb == Kind::DOES ? &action : found;
}

ParserRuleContext *parentOf(const ParserRuleContext &rule) {
  return static_cast<ParserRuleContext *>(rule.parent);
}

/// Whether the token looks like one more item of the list that the parser has just left.
bool interruptsList(const Mismatch &mismatch, const Tokens &tokens) {
  size_t found = tokens.typeAt(mismatch.token);
  if (!isWord(found) && found != Kind::INTEGER)
    return false;
  size_t rule = mismatch.rule->getRuleIndex();
  if (rule == Parser::RuleDeclaration)
    return declaresList(mismatch.rule->start->getType()) &&
           (mismatch.expected.front() == Kind::SEMICOLON ||
            mismatch.expected.front() == Kind::CLOSE_BRACE);
  return rule == Parser::RuleArguments
             ? mismatch.expected.front() == Kind::CLOSE_PAREN
             : rule == Parser::RuleParameters || rule == Parser::RuleLetters;
}

/// The largest construct that should have begun at the token, or else the tokens that could follow.
std::string describeWanted(const Mismatch &mismatch, const Tokens &tokens) {
  llvm::StringRef construct;
  for (ParserRuleContext *rule = mismatch.rule;
       rule && tokens.indexOf(rule->start) == mismatch.token; rule = parentOf(*rule))
    if (const Wording *wording = wordingOf(*rule, tokens))
      construct = wording->wanted;
  if (!construct.empty())
    return construct.str();

  auto expects = [&](size_t type) { return llvm::is_contained(mismatch.expected, type); };
  if (expects(Kind::SENDS) && expects(Kind::ASSIGN))
    return "'->', 'sends', 'receives', 'does' or '='";
  if (expects(Kind::COLON) && mismatch.rule->getRuleIndex() == Parser::RuleVariable)
    return "':' and a type";
  if (expects(Kind::COLON) && mismatch.rule->getRuleIndex() == Parser::RuleEvent)
    return "':' and a message";
  if (expects(Kind::INTEGER))
    return "an expression";
  if (expects(Kind::NAME))
    return "a name";
  if (expects(Kind::STRING))
    return "a file's name in double quotes";
  if (expects(antlr4::Token::EOF))
    return "nothing more";
  std::vector<std::string> spelt;
  if (interruptsList(mismatch, tokens))
    spelt.push_back(spellType(Kind::COMMA));
  for (size_t type : mismatch.expected)
    spelt.push_back(spellType(type));
  return listOf(spelt, "or");
}

bool isUpdate(size_t token, const Tokens &tokens) {
  size_t sign = tokens.typeAt(token);
  return (sign == Kind::PLUS || sign == Kind::MINUS) &&
         (tokens.typeAt(token + 1) == sign || tokens.typeAt(token + 1) == Kind::ASSIGN);
}

/// A better message than "expected ..." for a construct that the place or the language lacks.
llvm::StringRef explainMisplaced(const ParserRuleContext &root, size_t first, size_t token,
                                 const Tokens &tokens) {
  size_t lead = tokens.typeAt(first);
  bool opensBlock = tokens.typeAt(token) == Kind::OPEN_BRACE;
  if (root.getRuleIndex() == Parser::RuleDeclaration && lead == Kind::PROCESS && opensBlock)
    return "the code of a process belongs inside a 'system'";
  if (root.getRuleIndex() == Parser::RuleDeclaration && lead == Kind::SHARED)
    return "a shared variable belongs inside a 'system'";
  if (root.getRuleIndex() == Parser::RuleStatement && isUpdate(token, tokens))
    return "there is no '+=', '-=', '++' or '--'; write 'x = x + 1;'";
  if (root.getRuleIndex() != Parser::RuleStatement || token > first + 1)
    return "";

  switch (lead) {
  case Kind::ELSE:
    return "this 'else' does not follow the block of an 'if' or a 'try'";
  case Kind::OR:
    return "this 'or' does not follow a branch of a 'choice'";
  case Kind::AND:
    return "this 'and' does not follow a branch of a 'par'";
  case Kind::NODE:
    return "a node belongs directly inside a 'graph'";
  case Kind::LET:
    return "a variable is declared as 'var name: type = value;'";
  default:
    break;
  }
  static constexpr size_t declarers[] = {Kind::ACTION, Kind::CHART,   Kind::CONST,    Kind::ENUM,
                                         Kind::GRAPH,  Kind::IMPORT,  Kind::LOCK,     Kind::MESSAGE,
                                         Kind::PROC,   Kind::PROCESS, Kind::RESOURCE, Kind::SHARED,
                                         Kind::SYSTEM};
  return llvm::is_contained(declarers, lead) ? "this declaration cannot stand among statements"
                                             : "";
}

void noteOpener(const Mismatch &mismatch, const Tokens &tokens, Diagnostic &diagnostic) {
  size_t opener = tokens.indexOf(mismatch.rule->start);
  bool wantsCloser = mismatch.expected == std::vector<size_t>{Kind::CLOSE_PAREN} ||
                     mismatch.expected == std::vector<size_t>{Kind::CLOSE_BRACKET};
  if (wantsCloser)
    diagnostic.note(tokens.all[opener].loc, "to match this " + describeToken(tokens, opener));
}

/// Whether the token lies directly among the arguments of a check, and would continue a pattern.
bool continuesBarePattern(const Mismatch &mismatch, const ParserRuleContext &root,
                          const Tokens &tokens) {
  size_t lead = root.start->getType();
  size_t found = tokens.typeAt(mismatch.token);
  bool inCheck = root.getRuleIndex() == Parser::RuleWholeClaim ||
                 (root.getRuleIndex() == Parser::RuleDeclaration &&
                  (lead == Kind::ASSERT || lead == Kind::LET));
  bool afterRepeat = mismatch.token > 0 && tokens.typeAt(mismatch.token - 1) == Kind::STAR;
  return inCheck && (afterRepeat || found == Kind::DOT || found == Kind::BAR ||
                     found == Kind::QUESTION || found == Kind::OPEN_BRACKET);
}

} // namespace

void explainMismatch(const Mismatch &mismatch, size_t first, const Tokens &tokens,
                     Diagnostics &diagnostics) {
  ParserRuleContext *root = mismatch.rule;
  while (parentOf(*root))
    root = parentOf(*root);
  if (llvm::StringRef why = explainMisplaced(*root, first, mismatch.token, tokens); !why.empty()) {
    diagnostics.report(Code::Syntax, tokens.all[first].loc, why);
    return;
  }

  std::string wanted = describeWanted(mismatch, tokens);
  std::string found = ", but found " + describeToken(tokens, mismatch.token);
  if (mismatch.token == first) {
    diagnostics.report(Code::Syntax, tokens.all[first].loc, "expected " + wanted + found);
    return;
  }
  // The rules that were open at the error are not finished, so only their parts have a name.
  std::string after = " after " + describePrevious(*mismatch.rule, mismatch.token, tokens);
  Diagnostic &diagnostic = reportExpected(
      tokens, mismatch.token, wanted + after + (tokens.startsLine(mismatch.token) ? "" : found),
      diagnostics);
  noteOpener(mismatch, tokens, diagnostic);
  if (continuesBarePattern(mismatch, *root, tokens))
    diagnostic.note({}, "as an argument, a pattern is a name or stands in parentheses");
}

std::string describePrevious(ParserRuleContext &tree, size_t token, const Tokens &tokens) {
  auto holdsPrevious = [&](antlr4::tree::ParseTree *child) {
    auto *rule = grammar::asRule(child);
    return rule && tokens.indexOf(rule->start) < token && tokens.indexOf(rule->stop) + 1 >= token;
  };
  for (ParserRuleContext *rule = &tree;;) {
    auto child = llvm::find_if(rule->children, holdsPrevious);
    if (child == rule->children.end())
      return describeToken(tokens, token - 1);
    rule = static_cast<ParserRuleContext *>(*child);
    const Wording *wording = wordingOf(*rule, tokens);
    if (wording && !wording->written.empty() && tokens.indexOf(rule->stop) + 1 == token)
      return wording->written.str();
  }
}

} // namespace parley::syntax
