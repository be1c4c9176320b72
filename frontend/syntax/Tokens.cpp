#include "frontend/syntax/Tokens.h"

#include "frontend/syntax/Limits.h"
#include "ir/support/LineBreaks.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::syntax {

Tokens::Tokens(antlr4::Lexer &lexer, const SourceFile &source, const Budget &budget,
               LetterCase letterCase)
    : source(source), budget(budget) {
  TableLexer table(lexer, source.text, letterCase);
  // Pages that stay unused cost nothing, while growing would copy and touch them all.
  all.reserve(std::min(source.text.size(), limits::tokens) + 1);
  for (size_t end = 0; end < source.text.size();) {
    budget.check();
    size_t begin = std::exchange(end, table.matchAt(end));
    if (lexer.type == antlr4::Lexer::SKIP || lexer.channel != antlr4::Token::DEFAULT_CHANNEL)
      continue;
    if (all.size() == limits::tokens)
      throw TooManyTokens("this text is past the limit of " + countOf(limits::tokens, "token"));
    all.emplace_back(lexer.type, source.loc(begin, end));
  }
  all.emplace_back(EOF, source.loc(source.text.size(), source.text.size()));
}

size_t Tokens::column(size_t index) const {
  uint32_t offset = all[index].loc.begin - source.base;
  return offset - *std::prev(llvm::upper_bound(source.lineStarts, offset));
}

bool Tokens::startsLine(size_t index) const {
  return index == 0 || hasLineBreak(text({all[index - 1].loc.end, all[index].loc.begin}));
}

bool Tokens::checkNesting(llvm::ArrayRef<size_t> openers, llvm::ArrayRef<size_t> closers,
                          Diagnostics &diagnostics) const {
  size_t depth = 0;
  for (const Lexeme &token : all) {
    if (llvm::is_contained(openers, token.getType()) && ++depth > limits::nesting) {
      diagnostics.report(Code::Limit, token.loc, describeNesting());
      return false;
    }
    if (depth > 0 && llvm::is_contained(closers, token.getType()))
      --depth;
  }
  return true;
}

antlr4::Token *Tokens::LT(ssize_t offset) {
  if (offset < 0)
    return size_t(-offset) <= position ? &all[position + offset] : nullptr;
  size_t index = position;
  for (; offset > 1; --offset)
    index = after(index);
  return &all[index];
}

size_t Tokens::LA(ssize_t offset) {
  auto *token = static_cast<Lexeme *>(LT(offset));
  return token ? token->getType() : antlr4::Token::INVALID_TYPE;
}

Loc locOf(const antlr4::ParserRuleContext *rule) {
  uint32_t begin = locOf(rule->start).begin;
  return {begin, rule->stop ? std::max(begin, locOf(rule->stop).end) : begin};
}

} // namespace parley::syntax
