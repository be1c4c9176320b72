#include "frontend/syntax/Scan.h"

#include "frontend/syntax/Limits.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

namespace parley::syntax {
namespace {

constexpr size_t mostErrors = 100;

/// The spellings of the token types, read from the lexer's grammar.
struct Spellings {
  Spellings() {
    antlr4::ANTLRInputStream unread;
    grammar::ParleyLexer lexer(&unread);
    const antlr4::dfa::Vocabulary &vocabulary = lexer.getVocabulary();
    for (size_t type = 0; type <= Kind::STRAY; ++type)
      quoted.emplace_back(vocabulary.getLiteralName(type));
    for (size_t type = Kind::NOT; type < Kind::PATTERN_OPEN; ++type) {
      // A name that ANTLR keeps for itself has an underscore added.
      std::string word = llvm::StringRef(vocabulary.getSymbolicName(type)).rtrim('_').lower();
      keywords.push_back(types.try_emplace(word, type).first->first());
      quoted[type] = quote(word);
    }
  }

  std::vector<std::string> quoted;
  std::vector<llvm::StringRef> keywords;
  llvm::StringMap<size_t> types;
};

const Spellings &spellings() {
  static const Spellings table;
  return table;
}

/// Whether the parentheses that open here hold something that only a pattern has, and nothing that
/// a pattern cannot have. `(P)` and `(f(x))` are left to be expressions.
bool readsAsPattern(const Tokens &tokens, size_t index) {
  auto isName = [](size_t type) { return isWord(type) && !isReserved(type); };
  bool hasSign = tokens.typeAt(index + 1) == Kind::CLOSE_PAREN;
  // Of each open parenthesis: whether it may be a call's, or lie in one.
  llvm::SmallVector<bool> inCall = {false};
  size_t classDepth = 0;
  for (++index; index < tokens.all.size(); ++index) {
    size_t type = tokens.typeAt(index);
    size_t previous = tokens.typeAt(index - 1);
    if (type == Kind::SEMICOLON)
      break;
    classDepth += (type == Kind::OPEN_BRACKET) - (type == Kind::CLOSE_BRACKET);
    if (classDepth > 0)
      continue;
    if (type == Kind::OPEN_PAREN)
      inCall.push_back(inCall.back() || isName(previous));
    else if (type == Kind::CLOSE_PAREN)
      inCall.pop_back();
    if (inCall.empty())
      break;
    if (llvm::is_contained<size_t>({Kind::BAR, Kind::QUESTION, Kind::DOT, Kind::RANGE}, type))
      hasSign = true;
    else if (llvm::is_contained<size_t>({Kind::STAR, Kind::PLUS, Kind::SLASH, Kind::CLOSE_BRACKET},
                                        type))
      hasSign |= !inCall.back();
    else if (isName(type))
      hasSign |= isName(previous) || previous == Kind::CLOSE_PAREN;
    else if (type == Kind::OPEN_PAREN)
      hasSign |= previous == Kind::CLOSE_PAREN;
    else if (type != Kind::CLOSE_PAREN)
      return false;
  }
  return hasSign;
}

Tokens lexOrAbandon(const SourceFile &source, Diagnostics &diagnostics, const Budget &budget) {
  try {
    return Tokens::lex<grammar::ParleyLexer>(source, budget);
  } catch (const TooManyTokens &excess) {
    diagnostics.report(Code::Limit, source.loc(0, 0), excess.what());
    throw Abandon();
  }
}

void checkRuns(const Tokens &tokens, Diagnostics &diagnostics) {
  size_t first = 0;
  for (size_t index = 0; index + 1 < tokens.all.size(); ++index) {
    size_t type = tokens.typeAt(index);
    if (type == Kind::SEMICOLON || type == Kind::OPEN_BRACE || type == Kind::CLOSE_BRACE) {
      first = index + 1;
    } else if (index - first == limits::tokensInRun) {
      diagnostics.report(Code::Limit, tokens.all[first].loc,
                         "this goes on past the limit of " + countOf(limits::tokensInRun, "token") +
                             " without a semicolon or a brace");
      throw Abandon();
    }
  }
}

void hideBlocks(Tokens &tokens) {
  std::vector<size_t> open;
  for (size_t index = 0; index < tokens.all.size(); ++index) {
    if (tokens.typeAt(index) == Kind::OPEN_BRACE)
      open.push_back(index);
    if (tokens.typeAt(index) != Kind::CLOSE_BRACE)
      continue;
    size_t opener = open.back();
    open.pop_back();
    bool holdsMembers = open.empty() && opener >= 2 && tokens.typeAt(opener - 2) == Kind::ENUM;
    if (!holdsMembers)
      tokens.all[opener].hides = index - opener - 1;
  }
}

bool takesPattern(llvm::StringRef callee, size_t argument) {
  return llvm::any_of(allOperations(), [&](const Operation &row) {
    return row.name == callee && argument < row.signature.size() && row.signature[argument] == 'P';
  });
}

} // namespace

void pollErrorLimit(Loc loc, Diagnostics &diagnostics) {
  if (diagnostics.errorCount() < mostErrors)
    return;
  diagnostics.report(Code::Limit, loc, "too many syntax errors; the rest of the file is not read");
  throw Abandon();
}

Tokens scan(const SourceFile &source, Diagnostics &diagnostics, const Budget &budget) {
  Tokens tokens = lexOrAbandon(source, diagnostics, budget);
  for (Lexeme &token : tokens.all)
    if (token.getType() == Kind::NAME)
      token.type = int32_t(typeOfWord(tokens.text(token.loc)));
  mendTokens(tokens, diagnostics);

  // Blocks are checked again by themselves, since stray closing brackets could disguise their
  // depth.
  if (!tokens.checkNesting({Kind::OPEN_BRACE, Kind::OPEN_PAREN, Kind::OPEN_BRACKET},
                           {Kind::CLOSE_BRACE, Kind::CLOSE_PAREN, Kind::CLOSE_BRACKET},
                           diagnostics) ||
      !tokens.checkNesting({Kind::OPEN_BRACE}, {Kind::CLOSE_BRACE}, diagnostics))
    throw Abandon();
  checkRuns(tokens, diagnostics);
  balanceBraces(tokens, diagnostics);
  hideBlocks(tokens);
  return tokens;
}

void markPatterns(Tokens &tokens, size_t first) {
  struct Bracket {
    llvm::StringRef callee;
    size_t argument = 0;
  };
  if (tokens.typeAt(first) == Kind::OPEN_PAREN && readsAsPattern(tokens, first)) {
    tokens.all[first].type = Kind::PATTERN_OPEN;
    return;
  }
  std::vector<Bracket> open;
  for (size_t index = first + 1; index < tokens.all.size(); ++index) {
    size_t previous = tokens.typeAt(index - 1);
    switch (tokens.typeAt(index)) {
    case Kind::SEMICOLON:
    case Kind::OPEN_BRACE:
      return;
    case Kind::COMMA:
      if (!open.empty())
        ++open.back().argument;
      break;
    case Kind::OPEN_PAREN:
      if (open.empty() ? previous == Kind::ASSIGN && readsAsPattern(tokens, index)
                       : (previous == Kind::OPEN_PAREN || previous == Kind::COMMA) &&
                             takesPattern(open.back().callee, open.back().argument))
        tokens.all[index].type = Kind::PATTERN_OPEN;
      // Inside a pattern, a name before a parenthesis is no call.
      if (previous == Kind::NAME && (open.empty() || !open.back().callee.empty()))
        open.push_back({tokens.text(tokens.all[index - 1].loc)});
      else
        open.emplace_back();
      break;
    case Kind::OPEN_BRACKET:
      open.emplace_back();
      break;
    case Kind::CLOSE_PAREN:
    case Kind::CLOSE_BRACKET:
      if (open.size() <= 1)
        return;
      open.pop_back();
      break;
    default:
      break;
    }
  }
}

llvm::ArrayRef<llvm::StringRef> keywords() { return spellings().keywords; }

size_t typeOfWord(llvm::StringRef word) {
  size_t type = spellings().types.lookup(word);
  return type == 0 ? size_t(Kind::NAME) : type;
}

std::string spellType(size_t type) { return spellings().quoted[type]; }

bool declaresList(size_t type) {
  return llvm::is_contained<size_t>({Kind::PROCESS, Kind::LOCK, Kind::REENTRANT, Kind::RW,
                                     Kind::RESOURCE, Kind::MESSAGE, Kind::ACTION, Kind::SYMBOL,
                                     Kind::ENUM},
                                    type);
}

bool isWord(size_t type) {
  return type == Kind::NAME || type == Kind::QUOTED_NAME ||
         (type >= Kind::NOT && type < Kind::PATTERN_OPEN);
}

} // namespace parley::syntax
