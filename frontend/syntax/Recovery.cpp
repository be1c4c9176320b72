// Recovery from a syntax error. A guess at what the user meant is reported only if the whole item
// parses with it, and the item is then kept.

#include "frontend/syntax/Explain.h"
#include "frontend/syntax/Reader.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::syntax {
namespace {

/// The rule for the items in the blocks of an item that begins with `lead`, if that is known.
std::optional<size_t> innerRule(size_t rule, size_t lead) {
  if (rule != Parser::RuleDeclaration && rule != Parser::RuleStatement)
    return Parser::RuleStatement;
  switch (lead) {
  case Kind::GRAPH:
    return Parser::RuleGraphMember;
  case Kind::SYSTEM:
    return Parser::RuleSystemMember;
  case Kind::AUTOMATON:
    return Parser::RuleTransition;
  case Kind::LINE:
  case Kind::RING:
    return Parser::RuleNetworkMember;
  case Kind::ENUM:
    return std::nullopt;
  case Kind::CHART:
  case Kind::PROC:
  case Kind::PROCESS:
    return Parser::RuleStatement;
  default:
    return rule == Parser::RuleStatement ? std::optional(rule) : std::nullopt;
  }
}

bool continuesAfterBlock(size_t type) {
  return type == Kind::OR || type == Kind::AND || type == Kind::ELSE;
}

} // namespace

Reader::Attempt Reader::recover(size_t rule, size_t first, const Mismatch &mismatch) {
  size_t faulty = mismatch.token;
  if (isFaulty(tokens.typeAt(faulty)))
    return {};
  // Each guess parses the item again.
  constexpr size_t longestGuessedAt = 20'000;
  if (faulty - first > longestGuessedAt) {
    explainMismatch(mismatch, first, tokens, diagnostics);
    return {};
  }
  if (Attempt mended = insertSemicolon(rule, first, faulty); mended.tree)
    return mended;
  if (Attempt mended = replaceToken(rule, first, faulty); mended.tree)
    return mended;
  // A misspelt keyword is taken for a name, so the parser may stop only at the token after it.
  for (size_t index : {first, faulty, std::max(faulty, first + 1) - 1})
    if (Attempt mended = respellKeyword(rule, first, index); mended.tree)
      return mended;
  explainMismatch(*attempt(rule, first).mismatch, first, tokens, diagnostics);
  return {};
}

Reader::Attempt Reader::attemptWith(size_t rule, size_t first, size_t index, Lexeme replacement) {
  std::swap(tokens.all[index], replacement);
  Attempt result = attempt(rule, first);
  // An item that now ends before the changed token has not been mended by it.
  if (!result.tree || result.end <= index) {
    tokens.all[index] = replacement;
    return {};
  }
  return result;
}

Reader::Attempt Reader::insertSemicolon(size_t rule, size_t first, size_t faulty) {
  // The next line's first words may have been taken for more of this item.
  size_t place = faulty;
  while (place > first && !tokens.startsLine(place))
    --place;
  auto isEnd = [&](size_t index) {
    return tokens.typeAt(index) == Kind::CLOSE_BRACE || tokens.typeAt(index) == Tokens::EOF;
  };
  if (place == first && isEnd(faulty))
    place = faulty;
  size_t next = tokens.typeAt(place);
  if (place == first || !(isEnd(place) || next == Kind::ALLOW || isWord(next)) || isReserved(next))
    return {};

  Lexeme displaced = tokens.all[place];
  Loc where = endOf(tokens.all[place - 1].loc);
  Attempt result = attemptWith(rule, first, place, {Kind::SEMICOLON, where});
  tokens.all[place] = displaced;
  if (!result.tree)
    return {};
  std::string message = "expected ';' after " + describePrevious(*result.tree, place, tokens);
  diagnostics.report(Code::Syntax, where, message).replacement = ";";
  result.end = place;
  // The tree must not reach to the token that stood in for the semicolon.
  for (auto *last = result.tree; last && last->stop == tokens.get(place);
       last = grammar::asRule(last->children.back()))
    last->stop = tokens.get(place - 1);
  return result;
}

Reader::Attempt Reader::replaceToken(size_t rule, size_t first, size_t index) {
  size_t written = tokens.typeAt(index);
  Loc loc = tokens.all[index].loc;
  size_t meant = Kind::NAME;
  std::string message;
  std::string replacement;
  if (written == Kind::ASSIGN) {
    meant = Kind::EQUAL;
    message = "write '==' to compare; '=' gives a value";
    replacement = "==";
  } else if (written == Kind::EQUAL) {
    meant = Kind::ASSIGN;
    message = "write '=' to give a value; '==' compares";
    replacement = "=";
  } else if (isReserved(written)) {
    message = spellType(written) + " is a reserved word; as a name it needs backticks";
    replacement = spellName(tokens.text(loc));
  } else {
    return {};
  }
  Attempt result = attemptWith(rule, first, index, {meant, loc});
  if (result.tree)
    diagnostics.report(Code::Syntax, loc, message).replacement = replacement;
  return result;
}

Reader::Attempt Reader::respellKeyword(size_t rule, size_t first, size_t index) {
  if (!isWord(tokens.typeAt(index)) || tokens.typeAt(index) == Kind::QUOTED_NAME)
    return {};
  Loc loc = tokens.all[index].loc;
  llvm::StringRef word = tokens.text(loc);
  std::vector<llvm::StringRef> untried = keywords();
  // One keyword is no slip for another, but for the likes of 'send' and 'sends'.
  if (tokens.typeAt(index) != Kind::NAME)
    llvm::erase_if(untried,
                   [&](llvm::StringRef other) { return other.rtrim('s') != word.rtrim('s'); });
  for (llvm::StringRef keyword; !(keyword = closestTo(word, untried)).empty();
       llvm::erase(untried, keyword)) {
    Attempt result = attemptWith(rule, first, index, {typeOfWord(keyword), loc});
    if (result.tree) {
      diagnostics.report(Code::Syntax, loc, "did not expect " + quote(word) + " here")
          .suggestWord(word, keyword);
      return result;
    }
  }
  return {};
}

size_t Reader::skipItem(Span rest, size_t faulty) const {
  size_t indent = tokens.column(rest.begin);
  for (size_t index = faulty; index < rest.end; index = tokens.after(index)) {
    size_t type = tokens.typeAt(index);
    if (index > rest.begin && isWord(type) && !continuesAfterBlock(type) &&
        tokens.startsLine(index) && tokens.column(index) <= indent)
      return index;
    if (type == Kind::SEMICOLON ||
        (type == Kind::CLOSE_BRACE && !continuesAfterBlock(tokens.typeAt(index + 1))))
      return index + 1;
  }
  return rest.end;
}

void Reader::skimBlocks(size_t rule, Span item) {
  std::optional<size_t> inner = innerRule(rule, tokens.typeAt(item.begin));
  if (!inner)
    return;
  auto skimInner = [&](antlr4::ParserRuleContext &tree) {
    skimBlocks(*inner, {tokens.indexOf(tree.start), tokens.indexOf(tree.stop) + 1});
  };
  for (size_t index = item.begin; index < item.end; index = tokens.after(index))
    if (tokens.typeAt(index) == Kind::OPEN_BRACE)
      readItems(*inner, contents(index), skimInner, [](Span) {});
}

} // namespace parley::syntax
