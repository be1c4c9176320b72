// A source file as tokens, for any ANTLR grammar. Positions are byte offsets.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/ArrayRef.h"

// Last, because ANTLR takes the macro EOF away.
#include "frontend/syntax/TableLexer.h"

namespace parley::syntax {

/// A small token. It has no text of its own: ask `Tokens::text`.
struct Lexeme final : antlr4::Token {
  Lexeme(size_t type, Loc loc) : loc(loc), type(int32_t(type)) {}

  Loc loc;
  /// ANTLR's EOF is -1.
  int32_t type;
  /// How many of the tokens after this one the parser does not see.
  uint32_t hides = 0;

  size_t getType() const override { return size_t(ssize_t(type)); }
  size_t getStartIndex() const override { return loc.begin; }
  size_t getStopIndex() const override { return loc.end - 1; }
  size_t getChannel() const override { return DEFAULT_CHANNEL; }
  size_t getTokenIndex() const override { return INVALID_INDEX; }
  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() const override { return 0; }
  std::string getText() const override { return {}; }
  std::string toString() const override { return {}; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  antlr4::CharStream *getInputStream() const override { return nullptr; }
};

/// What a parser reads: all the tokens of a file on the default channel, then EOF.
class Tokens final : public antlr4::TokenStream {
public:
  /// Both lexing and parsing poll the budget. Throws `TooManyTokens`.
  template <typename Lexer>
  static Tokens lex(const SourceFile &source, const Budget &budget,
                    LetterCase letterCase = LetterCase::Exact) {
    antlr4::ANTLRInputStream unread;
    Lexer lexer(&unread);
    return Tokens(lexer, source, budget, letterCase);
  }

  const SourceFile &source;
  /// May be edited before parsing.
  std::vector<Lexeme> all;

  llvm::StringRef text(Loc loc) const {
    return {source.text.data() + (loc.begin - source.base), loc.end - loc.begin};
  }
  size_t typeAt(size_t index) const { return all[index].getType(); }
  size_t indexOf(const antlr4::Token *token) const {
    return static_cast<const Lexeme *>(token) - all.data();
  }
  /// The bytes before the token on its line.
  size_t column(size_t index) const;
  bool startsLine(size_t index) const;

  /// Reports brackets or blocks that lie deeper than `limits::nesting`, and then returns false.
  /// ANTLR's parsers recurse, so this comes before them.
  bool checkNesting(llvm::ArrayRef<size_t> openers, llvm::ArrayRef<size_t> closers,
                    Diagnostics &diagnostics) const;

  antlr4::Token *LT(ssize_t offset) override;
  size_t LA(ssize_t offset) override;
  void consume() override {
    budget.check();
    position = after(position);
  }
  size_t index() override { return position; }
  void seek(size_t index) override { position = index; }
  size_t size() override { return all.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  antlr4::Token *get(size_t index) const override { return const_cast<Lexeme *>(&all[index]); }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return source.name; }
  std::string getText() override { return source.text; }
  std::string getText(const antlr4::misc::Interval &) override { return {}; }
  std::string getText(antlr4::RuleContext *) override { return {}; }
  std::string getText(antlr4::Token *, antlr4::Token *) override { return {}; }

  /// The index of the token that the parser sees next.
  size_t after(size_t index) const {
    return std::min(index + 1 + all[index].hides, all.size() - 1);
  }

private:
  Tokens(antlr4::Lexer &lexer, const SourceFile &source, const Budget &budget,
         LetterCase letterCase);

  const Budget &budget;
  size_t position = 0;
};

inline Loc locOf(const antlr4::Token *token) { return static_cast<const Lexeme *>(token)->loc; }
inline Loc locOf(antlr4::tree::TerminalNode *node) { return locOf(node->getSymbol()); }
/// The empty range just after `loc`.
inline Loc endOf(Loc loc) { return {loc.end, loc.end}; }
/// A rule that matched nothing is an empty range.
Loc locOf(const antlr4::ParserRuleContext *rule);

} // namespace parley::syntax
