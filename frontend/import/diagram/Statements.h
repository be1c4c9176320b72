// Reads a text one statement at a time, with a grammar whose keywords are in any case.

#pragma once

#include "frontend/syntax/Recognize.h"

namespace parley {

/// What a format's reader makes of a statement that does not parse.
enum class Explanation : uint8_t {
  /// Nothing, so the error is put in the grammar's words.
  None,
  Reported,
  /// It is no error, and is skipped.
  Excused,
};

template <typename Lexer, typename Parser>
class Statements {
public:
  /// After an error, reading goes on behind the next token of the type `terminator`.
  Statements(const SourceFile &source, size_t terminator, Diagnostics &diagnostics,
             const Budget &budget)
      : tokens(syntax::Tokens::lex<Lexer>(source, budget, syntax::LetterCase::Ignored)),
        parser(&tokens), terminator(terminator), diagnostics(diagnostics) {
    syntax::prepare(parser);
  }

  syntax::Tokens tokens;

  /// Whether the text is used up, or so full of errors that it must be in some other format.
  bool atEnd() { return tokens.LA(1) == Lexer::EOF || errors >= mostErrors; }

  /// Gets the first token of a statement that does not parse, and the one at fault.
  using Explain = llvm::function_ref<Explanation(size_t first, size_t faulty)>;

  /// The tree lives until the next call. It is null for a statement that does not parse.
  template <typename Tree>
  Tree *read(Tree *(Parser::*rule)(), Explain explain) {
    size_t first = tokens.index();
    Tree *tree = nullptr;
    auto mismatch = syntax::recognize(parser, [&] { tree = (parser.*rule)(); });
    if (!mismatch)
      return tree;
    Explanation explanation = explain(first, mismatch->token);
    if (explanation == Explanation::None)
      syntax::reportMismatch(parser, *mismatch, tokens, diagnostics);
    errors += explanation != Explanation::Excused;
    tokens.seek(mismatch->token);
    skipStatement();
    return nullptr;
  }

  /// Moves past the next terminator, and gives the text before it.
  llvm::StringRef skipStatement() {
    uint32_t begin = tokens.all[tokens.index()].loc.begin;
    while (tokens.LA(1) != terminator && tokens.LA(1) != Lexer::EOF)
      tokens.consume();
    uint32_t end = tokens.all[tokens.index()].loc.begin;
    tokens.consume();
    return tokens.text({begin, end});
  }

  /// Empty for a part that is missing.
  template <typename Tree>
  llvm::StringRef text(Tree *tree) const {
    return tree ? tokens.text(syntax::locOf(tree)) : llvm::StringRef();
  }

private:
  static constexpr size_t mostErrors = 20;

  Parser parser;
  size_t terminator;
  Diagnostics &diagnostics;
  size_t errors = 0;
};

} // namespace parley
