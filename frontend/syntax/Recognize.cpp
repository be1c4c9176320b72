#include "frontend/syntax/Recognize.h"

#include "frontend/syntax/Predictor.h"
#include "ir/support/LineBreaks.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::syntax {
namespace {

using antlr4::atn::PredictionMode;

/// Throws a `Mismatch` at the first error.
class StopAtError final : public antlr4::DefaultErrorStrategy {
  void sync(antlr4::Parser *) override {}
  void reportMatch(antlr4::Parser *) override {}
  antlr4::Token *recoverInline(antlr4::Parser *parser) override { stop(*parser); }
  void reportError(antlr4::Parser *parser, const antlr4::RecognitionException &) override {
    stop(*parser);
  }

  [[noreturn]] static void stop(antlr4::Parser &parser) {
    std::vector<ssize_t> expected = parser.getExpectedTokens().toList();
    throw Mismatch{
        parser.getTokenStream()->index(), {expected.begin(), expected.end()}, parser.getContext()};
  }
};

/// QUOTED_NAME and quotedName both become "quoted name".
std::string toWords(llvm::StringRef name) {
  std::string words = name == name.upper() ? name.lower() : llvm::convertToSnakeFromCamelCase(name);
  std::ranges::replace(words, '_', ' ');
  return llvm::StringRef(words).trim().str();
}

std::string describeType(const antlr4::dfa::Vocabulary &vocabulary, size_t type) {
  if (type == antlr4::Token::EOF)
    return "the end of the file";
  if (std::string literal(vocabulary.getLiteralName(type)); !literal.empty())
    return literal;
  std::string words = toWords(std::string(vocabulary.getSymbolicName(type)));
  return (llvm::StringRef("aeiou").contains(words.front()) ? "an " : "a ") + words;
}

} // namespace

void prepare(antlr4::Parser &parser) {
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<StopAtError>());
  parser.setInterpreter(new Predictor(parser));
}

std::optional<Mismatch> recognize(grammar::ParserBase &parser, llvm::function_ref<void()> rule) {
  size_t start = parser.getTokenStream()->index();
  std::optional<Mismatch> failure;
  auto &predictor = static_cast<Predictor &>(*parser.getInterpreter<antlr4::atn::ATNSimulator>());
  for (PredictionMode mode : {PredictionMode::SLL, PredictionMode::LL}) {
    parser.freeTrees();
    parser.getTokenStream()->seek(start);
    predictor.setPredictionMode(mode);
    try {
      rule();
      return std::nullopt;
    } catch (const Mismatch &mismatch) {
      failure = mismatch;
    }
  }
  return failure;
}

Diagnostic &reportExpected(const Tokens &tokens, size_t token, const llvm::Twine &what,
                           Diagnostics &diagnostics) {
  Loc loc = tokens.all[token].loc;
  if (token > 0 && tokens.startsLine(token))
    loc = endOf(tokens.all[token - 1].loc);
  return diagnostics.report(Code::Syntax, loc, "expected " + what);
}

std::string describeToken(const Tokens &tokens, size_t token) {
  if (tokens.all[token].getType() == antlr4::Token::EOF)
    return "the end of the file";
  llvm::StringRef line = firstLineOf(tokens.text(tokens.all[token].loc));
  return line.empty() ? "the end of the line" : quote(line);
}

void reportMismatch(antlr4::Parser &parser, const Mismatch &mismatch, const Tokens &tokens,
                    Diagnostics &diagnostics) {
  constexpr size_t mostListed = 3;
  std::string place = " in this " + toWords(parser.getRuleNames()[mismatch.rule->getRuleIndex()]);
  std::string found = describeToken(tokens, mismatch.token);
  if (mismatch.expected.size() > mostListed) {
    diagnostics.report(Code::Syntax, tokens.all[mismatch.token].loc,
                       "did not expect " + found + place);
    return;
  }
  std::vector<std::string> wanted;
  wanted.reserve(mismatch.expected.size());
  for (size_t type : mismatch.expected)
    wanted.push_back(describeType(parser.getVocabulary(), type));
  reportExpected(tokens, mismatch.token, listOf(wanted, "or") + place + ", but found " + found,
                 diagnostics);
}

} // namespace parley::syntax
