// Errors within one token, and habits from other languages.

#include "frontend/syntax/Scan.h"

#include "ir/support/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

namespace parley::syntax {
namespace {

struct Lookalike {
  llvm::StringLiteral text;
  size_t meaning;
};

constexpr Lookalike lookalikes[] = {
    {"&&", Kind::AND},         {"&", Kind::AND},
    {"∧", Kind::AND},          {"||", Kind::OR},
    {"∨", Kind::OR},           {"!", Kind::NOT},
    {"~", Kind::NOT},          {"¬", Kind::NOT},
    {"=>", Kind::IMPLIES},     {"⇒", Kind::IMPLIES},
    {"<->", Kind::IFF},        {"<=>", Kind::IFF},
    {"⇔", Kind::IFF},          {"∀", Kind::FORALL},
    {"∃", Kind::EXISTS},       {"∈", Kind::IN},
    {":=", Kind::ASSIGN},      {"===", Kind::EQUAL},
    {"<>", Kind::NOT_EQUAL},   {"≠", Kind::NOT_EQUAL},
    {"≤", Kind::LESS_EQUAL},   {"≥", Kind::GREATER_EQUAL},
    {"->>", Kind::ARROW},      {"-->", Kind::ARROW},
    {"-->>", Kind::ARROW},     {"→", Kind::ARROW},
    {"−", Kind::MINUS},        {"–", Kind::MINUS},
    {"×", Kind::STAR},         {"…", Kind::RANGE},
    {"；", Kind::SEMICOLON},   {"：", Kind::COLON},
    {"，", Kind::COMMA},       {"（", Kind::OPEN_PAREN},
    {"）", Kind::CLOSE_PAREN},
};

std::string explainStray(llvm::StringRef text) {
  const llvm::UTF8 *bytes = text.bytes_begin();
  llvm::UTF32 character = 0;
  llvm::convertUTF8Sequence(&bytes, text.bytes_end(), &character, llvm::lenientConversion);
  std::string number = "U+" + llvm::utohexstr(character, false, character > 0xFFFF ? 0 : 4);
  if (!llvm::sys::unicode::isPrintable(int(character)) ||
      llvm::sys::unicode::columnWidthUTF8(text) < 1)
    return "unexpected invisible character " + number;
  return "unexpected character " + quote(text) + (character < 0x80 ? "" : " (" + number + ")") +
         "; a name that has it needs backticks";
}

std::string explain(size_t type, llvm::StringRef text) {
  switch (type) {
  case Kind::UNCLOSED_COMMENT:
    return "this comment is never closed with '*/'";
  case Kind::UNCLOSED_NAME:
    return text == "``" ? "a name cannot be empty" : "this name has no closing '`' on its line";
  case Kind::UNCLOSED_STRING:
    return "this string has no closing '\"' on its line";
  case Kind::FOREIGN_STRING:
    return "write a file's name in straight double quotes (\"), and any other name in backticks";
  case Kind::FOREIGN_COMMENT:
    return "a comment begins with '//', not '#'";
  case Kind::BAD_NUMBER:
    return quote(text) + " is not a number, and a name that begins with a digit needs backticks";
  case Kind::BAD_ATTRIBUTE:
    return "expected '@allow(code)', with the code of a diagnostic";
  default:
    return explainStray(text);
  }
}

bool isTooLarge(llvm::StringRef digits) {
  int64_t value = 0;
  return digits.getAsInteger(10, value) || value > limits::integer;
}

/// Whether a name and a colon follow, as they do the arrow of a message.
bool precedesReceiver(const Lexeme &token, const Tokens &tokens) {
  size_t colon = &token - tokens.all.data() + 2;
  return colon < tokens.all.size() && tokens.typeAt(colon) == Kind::COLON;
}

void mend(Lexeme &token, const Tokens &tokens, Diagnostics &diagnostics) {
  llvm::StringRef text = tokens.text(token.loc);
  const auto *lookalike = std::ranges::find(lookalikes, text, &Lookalike::text);
  if (lookalike != std::end(lookalikes)) {
    bool isArrow = lookalike->meaning == Kind::IMPLIES && precedesReceiver(token, tokens);
    token.type = int32_t(isArrow ? size_t(Kind::ARROW) : lookalike->meaning);
    std::string meant = spellType(token.getType());
    Diagnostic &error = diagnostics.report(Code::Syntax, token.loc,
                                           "write " + meant + " instead of " + quote(text));
    error.replacement = llvm::StringRef(meant).trim('\'');
    return;
  }
  Loc loc = token.loc;
  if (token.getType() == Kind::UNCLOSED_COMMENT)
    loc.end = loc.begin + 2;
  diagnostics.report(Code::Syntax, loc, explain(token.getType(), text));
}

} // namespace

void mendTokens(Tokens &tokens, Diagnostics &diagnostics) {
  uint32_t endOfStray = 0;
  for (Lexeme &token : tokens.all) {
    llvm::StringRef text = tokens.text(token.loc);
    if (token.getType() == Kind::QUOTED_NAME && text == "``")
      token.type = Kind::UNCLOSED_NAME;

    if (token.getType() == Kind::INTEGER && isTooLarge(text)) {
      token.type = Kind::BAD_NUMBER;
      diagnostics.report(Code::Limit, token.loc,
                         "this number is larger than " + llvm::Twine(limits::integer));
    } else if (isFaulty(token.getType())) {
      // One error serves a run of stray characters.
      if (token.getType() != Kind::STRAY || token.loc.begin != endOfStray)
        mend(token, tokens, diagnostics);
      if (token.getType() == Kind::STRAY)
        endOfStray = token.loc.end;
    }
    if (diagnostics.errorCount() > 0)
      pollErrorLimit(token.loc, diagnostics);
  }
  llvm::erase_if(tokens.all, [](const Lexeme &token) {
    return token.getType() == Kind::FOREIGN_COMMENT || token.getType() == Kind::BAD_ATTRIBUTE;
  });
}

} // namespace parley::syntax
