// Runs a rule of any ANTLR parser, and says in a user's words why the text does not fit it.
//
//   Tokens tokens = Tokens::lex<grammar::NameLexer>(source, budget);
//   if (!tokens.checkNesting({OPEN}, {CLOSE}, diagnostics)) ...
//   grammar::NameParser parser(&tokens);
//   prepare(parser);
//   auto *tree = parseOrReport(parser, &grammar::NameParser::rule, tokens, diagnostics);

#pragma once

#include "frontend/syntax/Tokens.h"

#include "ParserBase.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley::syntax {

/// Where a parser stopped.
struct Mismatch {
  /// The index of the token that does not fit.
  size_t token = 0;
  /// The types of the tokens that would. Those of optional parts just passed are left out.
  std::vector<size_t> expected;
  /// The innermost open rule. It lives until the parser's trees are freed.
  antlr4::ParserRuleContext *rule = nullptr;
};

/// Makes a new parser of `Tokens` silent, and makes it stop at the first error.
/// `recognize` needs that.
void prepare(antlr4::Parser &parser);

/// Calls `rule` from the parser's position: with fast SLL prediction, and with full LL if that
/// fails. The parser's earlier trees are freed.
std::optional<Mismatch> recognize(grammar::ParserBase &parser, llvm::function_ref<void()> rule);

/// Reports "expected WHAT". If the token starts a line, the caret goes to the
/// end of the token before it, where the missing text belongs.
Diagnostic &reportExpected(const Tokens &tokens, size_t token, const llvm::Twine &what,
                           Diagnostics &diagnostics);

/// "'text'" or "the end of the file"
std::string describeToken(const Tokens &tokens, size_t token);

/// Words the mismatch from the grammar's own names: the token QUOTED_NAME is "a quoted name", and
/// the rule instanceHead is "this instance head".
void reportMismatch(antlr4::Parser &parser, const Mismatch &mismatch, const Tokens &tokens,
                    Diagnostics &diagnostics);

/// The tree of `rule`, which lives until the next call; or null, once the first error is reported.
template <typename Parser, typename Tree>
Tree *parseOrReport(Parser &parser, Tree *(Parser::*rule)(), const Tokens &tokens,
                    Diagnostics &diagnostics) {
  Tree *tree = nullptr;
  if (auto mismatch = recognize(parser, [&] { tree = (parser.*rule)(); }))
    reportMismatch(parser, *mismatch, tokens, diagnostics);
  return tree;
}

} // namespace parley::syntax
