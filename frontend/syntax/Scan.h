// From Parley text to tokens that are ready for the parser.

#pragma once

#include "frontend/syntax/Tokens.h"

#include "grammar/ParleyLexer.h"

namespace parley::syntax {

using Kind = grammar::ParleyLexer;

/// Thrown once an error is reported after which reading on would be of no use.
struct Abandon {};
/// Abandons a file that has given too many errors, so that junk is refused quickly.
void pollErrorLimit(Loc loc, Diagnostics &diagnostics);

/// Finds the keywords, reports faulty tokens and mends them where their meaning is plain, and
/// balances the braces. Each block's opening brace hides its contents, so that the parser takes a
/// statement at a time. Throws `Abandon`.
Tokens scan(const SourceFile &source, Diagnostics &diagnostics, const Budget &budget);

/// Gives the type PATTERN_OPEN to each '(' that begins an argument where the table of checks has a
/// pattern, from the token `first` to the next semicolon or brace.
void markPatterns(Tokens &tokens, size_t first);

llvm::ArrayRef<llvm::StringRef> keywords();
/// The keyword's token type, or NAME.
size_t typeOfWord(llvm::StringRef word);
/// A token type as a user writes it, in quotes.
std::string spellType(size_t type);

/// A name or a keyword.
bool isWord(size_t type);
/// A keyword that begins a declaration of several names.
bool declaresList(size_t type);
/// A word that is a name only in backticks.
inline bool isReserved(size_t type) { return type >= Kind::NOT && type <= Kind::FALSE; }
/// A token that `scan` has reported, and that no rule takes.
inline bool isFaulty(size_t type) { return type >= Kind::UNCLOSED_COMMENT && type <= Kind::STRAY; }

/// The parts of `scan`.
void mendTokens(Tokens &tokens, Diagnostics &diagnostics);
void balanceBraces(Tokens &tokens, Diagnostics &diagnostics);

} // namespace parley::syntax
