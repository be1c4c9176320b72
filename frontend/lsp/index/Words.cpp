#include "frontend/lsp/index/Words.h"

#include "frontend/syntax/Scan.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::lsp {

std::vector<Word> wordsOf(const SourceFile &source) {
  syntax::Tokens tokens = syntax::Tokens::lex<grammar::ParleyLexer>(source, noBudget);
  std::vector<Word> words;
  for (const syntax::Lexeme &token : llvm::drop_end(tokens.all)) {
    Word word = {Word::Kind::Other, token.loc, tokens.text(token.loc)};
    if (syntax::isWord(token.getType()))
      word.kind = syntax::typeOfWord(word.text) == syntax::Kind::NAME ? Word::Kind::Name
                                                                      : Word::Kind::Keyword;
    words.push_back(word);
  }
  return words;
}

} // namespace parley::lsp
