// Runs Parley's parser on one declaration, member or statement at a time. An error costs no more
// than the item that it is in, and ANTLR's trees never hold more than one item for each open block.

#pragma once

#include "frontend/syntax/Decl.h"
#include "frontend/syntax/Recognize.h"
#include "frontend/syntax/Scan.h"

#include "grammar/ParleyParser.h"

#include <deque>

namespace parley::syntax {

using Parser = grammar::ParleyParser;

/// The indexes of some tokens, from `begin` to before `end`.
struct Span {
  size_t begin = 0;
  size_t end = 0;
};

/// Thrown by whoever turns down an item that did parse, once the error is reported.
struct Rejected {};

class Reader {
public:
  /// Gets the tree of an item, which lives until it returns.
  using Keep = llvm::function_ref<void(antlr4::ParserRuleContext &)>;
  /// Gets the tokens of an item that is lost to an error.
  using Drop = llvm::function_ref<void(Span)>;

  /// `onItem`, if given, also sees each item that parses, at any depth.
  Reader(Tokens &tokens, std::vector<Allow> &allows, Diagnostics &diagnostics, Keep onItem)
      : tokens(tokens), allows(allows), diagnostics(diagnostics), onItem(onItem) {}

  /// Reads all of `span` as items of the grammar's `rule`.
  void readItems(size_t rule, Span span, Keep keep, Drop drop);
  /// Reads the whole text as one `rule`, which ends in EOF.
  void readWhole(size_t rule, Keep keep);

  /// What stands between a pair of braces.
  Span contents(size_t opener) const { return {opener + 1, tokens.after(opener)}; }
  /// About how many items there are in `span`.
  size_t estimateItems(Span span) const;

private:
  /// One try at an item: its tree, or where it went wrong.
  struct Attempt {
    antlr4::ParserRuleContext *tree = nullptr;
    std::optional<Mismatch> mismatch;
    /// The token after the item.
    size_t end = 0;
  };

  /// Returns the token after the item.
  size_t readItem(size_t rule, Span rest, Keep keep, Drop drop);
  Attempt attempt(size_t rule, size_t first);
  void addAllows(const Lexeme &attribute, Loc range);

  // Recovery.cpp

  /// Reports the error in the item. If one changed token makes it parse, gives that reading.
  Attempt recover(size_t rule, size_t first, const Mismatch &mismatch);
  Attempt attemptWith(size_t rule, size_t first, size_t index, Lexeme replacement);
  Attempt insertSemicolon(size_t rule, size_t first, size_t faulty);
  Attempt respellKeyword(size_t rule, size_t first, size_t index);
  Attempt replaceToken(size_t rule, size_t first, size_t index);
  /// Where the next item most likely begins.
  size_t skipItem(Span rest, size_t faulty) const;
  /// Looks for errors in the blocks of an item that is not kept.
  void skimBlocks(size_t rule, Span item);

  Tokens &tokens;
  std::vector<Allow> &allows;
  Diagnostics &diagnostics;
  Keep onItem;
  /// A parser owns its trees, so each open block has its own.
  std::deque<Parser> parsers;
  size_t depth = 0;
};

} // namespace parley::syntax
