#include "frontend/import/mermaid/Mermaid.h"

#include "frontend/import/diagram/Markup.h"
#include "frontend/import/diagram/Statements.h"
#include "frontend/import/diagram/Timeline.h"
#include "grammar/MermaidLexer.h"
#include "grammar/MermaidParser.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::mermaid {
namespace {

using Lexer = grammar::MermaidLexer;
using Parser = grammar::MermaidParser;
using Input = Statements<Lexer, Parser>;
using Operator = Timeline::Operator;
using syntax::locOf;

/// Moves to the word that gives the kind of diagram.
const syntax::Lexeme &findHeader(syntax::Tokens &tokens) {
  while (tokens.LA(1) == Lexer::END_OF_LINE || tokens.LA(1) == Lexer::FRONT_MATTER)
    tokens.consume();
  return tokens.all[tokens.index()];
}

class DiagramReader {
public:
  DiagramReader(Importer &importer, Input &input, Loc header)
      : importer(importer), input(input), timeline(importer, header) {}

  std::optional<Object> read();

private:
  Explanation explain(size_t first, size_t faulty);
  ProcessId process(Parser::NameContext *name);
  void readMessage(Parser::MessageContext *message);
  void readBlock(antlr4::Token *token);
  void divide(Loc keyword, Operator owner, llvm::StringRef ownerName);

  Importer &importer;
  Input &input;
  Timeline timeline;
};

Explanation DiagramReader::explain(size_t first, size_t faulty) {
  const syntax::Tokens &tokens = input.tokens;
  Loc loc = tokens.all[faulty].loc;
  auto lineHas = [&](size_t type) {
    return llvm::any_of(llvm::ArrayRef(tokens.all).slice(first, faulty - first),
                        [&](const syntax::Lexeme &token) { return token.getType() == type; });
  };
  bool isMessage = tokens.typeAt(first) == Lexer::NAME;
  std::string message;
  if (tokens.typeAt(faulty) == Lexer::UNCLOSED) {
    loc.end = loc.begin + 2;
    message = "this is never closed";
  } else if (isMessage && !lineHas(Lexer::ARROW)) {
    static constexpr llvm::StringRef keywords[] = {"participant", "actor",    "activate", "loop",
                                                   "deactivate",  "critical", "else",     "break",
                                                   "autonumber",  "destroy",  "note",     "end"};
    message = "expected an arrow such as '->>', but found " + describeToken(tokens, faulty) +
              didYouMean(tokens.text(tokens.all[first].loc), keywords);
  } else if (isMessage && tokens.typeAt(faulty - 1) == Lexer::NAME) {
    message = "expected ':' and the message's text, but found " + describeToken(tokens, faulty);
  } else if (isMessage && tokens.typeAt(faulty - 1) == Lexer::ARROW) {
    message = "expected a participant, but found " + describeToken(tokens, faulty);
  } else {
    return Explanation::None;
  }
  Diagnostic &error = importer.diagnostics.report(Code::Syntax, loc, message);
  if (Loc before = tokens.all[first - 1].loc; tokens.text(before) == ";")
    error.note(before, "a semicolon ends a statement; write '#59;' for one in a text");
  return Explanation::Reported;
}

ProcessId DiagramReader::process(Parser::NameContext *name) {
  return importer.participant(input.text(name), decodeMermaid(input.text(name)), locOf(name));
}

void DiagramReader::readMessage(Parser::MessageContext *message) {
  llvm::StringRef shape = input.text(message->arrow).ltrim("() \t");
  Timeline::Arrow arrow = {.from = process(message->left),
                           .to = process(message->right),
                           .label = decodeMermaid(input.text(message->label).drop_front()),
                           .loc = locOf(message),
                           .isTwoWay = shape.starts_with("<<")};
  if (shape.starts_with("/") || shape.starts_with("\\"))
    std::swap(arrow.from, arrow.to);
  if (shape.contains_insensitive('x') && arrow.from != arrow.to)
    importer.approximate(locOf(message->arrow),
                         "an arrow that ends in a cross is read as a message that arrives");
  timeline.add(arrow);
}

void DiagramReader::divide(Loc keyword, Operator owner, llvm::StringRef ownerName) {
  if (std::optional<Timeline::Opening> frame = timeline.innermost(); frame && frame->kind == owner)
    return timeline.divide(keyword);
  importer.diagnostics.report(Code::Syntax, keyword,
                              quote(input.tokens.text(keyword)) + " must stand directly in " +
                                  quote(ownerName));
}

void DiagramReader::readBlock(antlr4::Token *token) {
  llvm::StringRef line = input.text(token);
  llvm::StringRef keyword = line.take_while([](char c) { return llvm::isAlpha(c) || c == '_'; });
  Loc loc = importer.locate(keyword);
  switch (token->getType()) {
  case Lexer::ELSE:
    return divide(loc, Operator::Alt, "alt");
  case Lexer::AND:
    return divide(loc, Operator::Par, "par");
  case Lexer::OPTION:
    return divide(loc, Operator::Critical, "critical");
  case Lexer::END:
    return timeline.close(loc);
  default:
    return timeline.open(Timeline::operatorCalled(keyword), line.drop_front(keyword.size()), loc);
  }
}

std::optional<Object> DiagramReader::read() {
  auto explainError = [&](size_t first, size_t faulty) { return explain(first, faulty); };
  while (!input.atEnd()) {
    Parser::StatementContext *statement = input.read(&Parser::statement, explainError);
    if (!statement)
      continue;
    if (Parser::MessageContext *message = statement->message())
      readMessage(message);
    else if (Parser::ParticipantContext *participant = statement->participant())
      process(participant->name());
    else if (statement->block())
      readBlock(statement->start);
  }
  return timeline.finish();
}

} // namespace

Recognition recognize(const SourceFile &source, const Budget &budget) {
  Diagnostics unused;
  Input input(source, Lexer::END_OF_LINE, unused, budget);
  const syntax::Lexeme &header = findHeader(input.tokens);
  // Behind a directive that is not closed, the kind cannot be told, so reading is left to complain.
  if (header.getType() == Lexer::HEADER || header.getType() == Lexer::UNCLOSED)
    return {.isSequenceDiagram = true};

  llvm::StringRef word = input.tokens.text(header.loc);
  bool lacksHeader = header.getType() != Lexer::NAME || input.tokens.LA(2) == Lexer::ARROW;
  bool isMisspelt = word.starts_with_insensitive("seq") ||
                    word.edit_distance_insensitive("sequenceDiagram", true, 2) <= 2;
  // ZenUML is another notation for sequence diagrams.
  if (lacksHeader || isMisspelt || word == "zenuml")
    return {.obstacle = input.skipStatement().str()};
  return {};
}

std::optional<Object> read(Importer &importer) {
  Input input(importer.source, Lexer::END_OF_LINE, importer.diagnostics, importer.budget);
  const syntax::Lexeme &header = findHeader(input.tokens);
  if (header.getType() != Lexer::HEADER) {
    importer.diagnostics.report(Code::Syntax, header.loc,
                                "expected 'sequenceDiagram', but found " +
                                    describeToken(input.tokens, input.tokens.index()) +
                                    "; of Mermaid's diagrams, only that kind can be read");
    return std::nullopt;
  }
  input.tokens.consume();
  return DiagramReader(importer, input, header.loc).read();
}

} // namespace parley::mermaid
