#include "frontend/import/Limits.h"
#include "frontend/import/diagram/Statements.h"
#include "frontend/import/z120/Translator.h"
#include "grammar/Z120Lexer.h"
#include "ir/support/Text.h"

namespace parley::z120 {
namespace {

using Lexer = grammar::Z120Lexer;
using Parser = grammar::Z120Parser;

/// Whether the parser gave up just after a statement's first word, and that is no keyword.
bool followsUnknownWord(const syntax::Tokens &tokens, size_t first, size_t faulty) {
  if (tokens.all[faulty - 1].getType() != Lexer::NAME)
    return false;
  return faulty - 1 == first || (faulty - 3 == first && tokens.all[first + 1].type == Lexer::COLON);
}

/// A word that is a whole statement can also name an instance, so the grammar would ask for `:`.
bool lacksSemicolon(const syntax::Tokens &tokens, size_t first, size_t faulty) {
  static constexpr size_t wholeStatements[] = {
      Lexer::ENDMSCDOCUMENT, Lexer::ENDMSC,     Lexer::ENDINSTANCE,   Lexer::CONCURRENT,
      Lexer::ENDCONCURRENT,  Lexer::FINAL,      Lexer::END,           Lexer::METHOD,
      Lexer::ENDMETHOD,      Lexer::SUSPENSION, Lexer::ENDSUSPENSION, Lexer::STOP};
  return faulty == first + 1 && llvm::is_contained(wholeStatements, tokens.typeAt(first));
}

size_t countStatements(const syntax::Tokens &tokens, Importer &importer) {
  size_t count = 0;
  for (const syntax::Lexeme &token : tokens.all)
    if (token.type == Lexer::SEMICOLON && ++count > limits::z120Statements)
      importer.refuse(token.loc, "this is past the limit of " +
                                     countOf(limits::z120Statements, "statement") +
                                     " for a Z.120 file");
  return count;
}

Explanation explain(size_t first, size_t faulty, const syntax::Tokens &tokens,
                    Translator &translator, Diagnostics &diagnostics) {
  Loc loc = tokens.all[faulty].loc;
  if (tokens.typeAt(faulty) == Lexer::UNCLOSED_NOTE)
    diagnostics.report(Code::Syntax, {loc.begin, loc.begin + 2}, "this note is not closed by '*/'");
  else if (faulty == first)
    translator.reportUnknownStatement(loc);
  else if (lacksSemicolon(tokens, first, faulty))
    syntax::reportExpected(tokens, faulty, "';'", diagnostics);
  else if (followsUnknownWord(tokens, first, faulty))
    translator.reportUnknownStatement(tokens.all[faulty - 1].loc);
  else
    return Explanation::None;
  return Explanation::Reported;
}

} // namespace

std::vector<Statement> parse(Importer &importer, Diagram &diagram) {
  Statements<Lexer, Parser> input(importer.source, Lexer::SEMICOLON, importer.diagnostics,
                                  importer.budget);
  const syntax::Tokens &tokens = input.tokens;
  if (!tokens.checkNesting({Lexer::OPEN_PAREN, Lexer::OPEN_BRACKET},
                           {Lexer::CLOSE_PAREN, Lexer::CLOSE_BRACKET}, importer.diagnostics))
    return {};
  Translator translator(importer, diagram, tokens);
  auto explainError = [&](size_t first, size_t faulty) {
    return explain(first, faulty, tokens, translator, importer.diagnostics);
  };

  std::vector<Statement> statements;
  statements.reserve(countStatements(tokens, importer));
  while (!input.atEnd())
    if (Parser::StatementContext *tree = input.read(&Parser::statement, explainError))
      statements.push_back(translator.translate(tree));
  return statements;
}

} // namespace parley::z120
