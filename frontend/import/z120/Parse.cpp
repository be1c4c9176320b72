#include "frontend/import/z120/Translator.h"
#include "frontend/syntax/Recognize.h"
#include "grammar/Z120Lexer.h"
#include "ir/support/Text.h"

namespace parley::z120 {
namespace {

using Lexer = grammar::Z120Lexer;

/// After this many the file is probably not Z.120 at all.
constexpr size_t mostSyntaxErrors = 20;

/// ANTLR has no spelling for a keyword that may be in any case, and error messages need one.
antlr4::dfa::Vocabulary spellKeywords(const antlr4::dfa::Vocabulary &plain) {
  std::vector<std::string> literals;
  std::vector<std::string> names;
  for (size_t type = 0; type <= plain.getMaxTokenType(); ++type) {
    names.emplace_back(plain.getSymbolicName(type));
    literals.emplace_back(plain.getLiteralName(type));
    if (type < Lexer::SEMICOLON)
      literals.back() = quote(llvm::StringRef(names.back()).lower());
  }
  return {literals, names};
}

struct StatementParser final : grammar::Z120Parser {
  using Z120Parser::Z120Parser;

  antlr4::dfa::Vocabulary &getVocabulary() const override {
    static antlr4::dfa::Vocabulary spelled = spellKeywords(Z120Parser::getVocabulary());
    return spelled;
  }
};

/// Whether the parser gave up just after a statement's first word, and that is no keyword.
bool followsUnknownWord(const syntax::Tokens &tokens, size_t first, size_t faulty) {
  if (tokens.all[faulty - 1].getType() != Lexer::NAME)
    return false;
  return faulty - 1 == first || (faulty - 3 == first && tokens.all[first + 1].type == Lexer::COLON);
}

void skipStatement(syntax::Tokens &tokens, size_t faulty) {
  tokens.seek(faulty);
  while (tokens.LA(1) != Lexer::SEMICOLON && tokens.LA(1) != Lexer::EOF)
    tokens.consume();
  tokens.consume();
}

} // namespace

std::vector<Statement> parse(Importer &importer, Diagram &diagram) {
  syntax::Tokens tokens = syntax::Tokens::lex<Lexer>(importer.source, importer.budget);
  if (!tokens.checkNesting({Lexer::OPEN_PAREN, Lexer::OPEN_BRACKET},
                           {Lexer::CLOSE_PAREN, Lexer::CLOSE_BRACKET}, importer.diagnostics))
    return {};
  StatementParser parser(&tokens);
  syntax::prepare(parser);
  Translator translator(importer, diagram, tokens);

  std::vector<Statement> statements;
  for (size_t errors = 0; tokens.LA(1) != Lexer::EOF && errors < mostSyntaxErrors;) {
    size_t first = tokens.index();
    StatementParser::StatementContext *tree = nullptr;
    if (auto mismatch = syntax::recognize(parser, [&] { tree = parser.statement(); })) {
      if (const syntax::Lexeme &faulty = tokens.all[mismatch->token];
          faulty.type == Lexer::UNCLOSED_NOTE)
        importer.diagnostics.report(Code::Syntax, {faulty.loc.begin, faulty.loc.begin + 2},
                                    "this note is not closed by '*/'");
      else if (mismatch->token == first)
        translator.reportUnknownStatement(faulty.loc);
      else if (followsUnknownWord(tokens, first, mismatch->token))
        translator.reportUnknownStatement(tokens.all[mismatch->token - 1].loc);
      else
        syntax::reportMismatch(parser, *mismatch, tokens, importer.diagnostics);
      skipStatement(tokens, mismatch->token);
      ++errors;
    } else {
      statements.push_back(translator.translate(tree));
    }
    parser.freeTrees();
  }
  return statements;
}

} // namespace parley::z120
