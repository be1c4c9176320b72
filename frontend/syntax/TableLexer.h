// Runs an ANTLR lexer from a table of moves, which is filled in as the text needs it.
//
// ANTLR's own loop takes a lock and probes a hash table for each character, and works out the move
// on each character apart, even where the grammar treats many alike. It also takes quadratic time
// where tokens that fail late overlap. Reps, "'Maximal-munch' tokenization in linear time", has the
// cure: never go on from a state and a place that have led nowhere.

#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"

// Last, because ANTLR takes the macro EOF away.
#include "antlr4-runtime.h"

namespace parley::syntax {

/// With `Ignored`, the grammar sees ASCII letters in lower case.
enum class LetterCase : uint8_t { Exact, Ignored };

/// The grammar may have commands such as `skip` and `mode`, but no `more`, actions or predicates.
/// It must match any text, so the last rule of each mode is `.`.
class TableLexer final : antlr4::atn::LexerATNSimulator {
public:
  /// `text` is UTF-8. The lexer's own input is not read.
  TableLexer(antlr4::Lexer &lexer, llvm::StringRef text, LetterCase letterCase);

  /// Finds the longest token at the byte `begin`, sets the lexer's type, channel and mode by it,
  /// and gives its end. No call may go back before the end of the last token.
  size_t matchAt(size_t begin);

private:
  struct Table;

  uint32_t startRow();
  uint32_t rowOf(antlr4::dfa::DFAState *state);
  uint32_t move(uint32_t row, uint32_t column);
  size_t execATN(antlr4::CharStream *input, antlr4::dfa::DFAState *start) override;

  antlr4::Lexer &lexer;
  llvm::StringRef text;
  Table &table;
  /// The rows that earlier matches were in at a few places in the text.
  llvm::DenseSet<std::pair<uint32_t, size_t>> passed;
};

} // namespace parley::syntax
