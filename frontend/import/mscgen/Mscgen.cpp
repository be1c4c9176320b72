#include "frontend/import/mscgen/Mscgen.h"

#include "frontend/import/diagram/Markup.h"
#include "frontend/import/diagram/Statements.h"
#include "frontend/import/diagram/Timeline.h"
#include "grammar/MscgenLexer.h"
#include "grammar/MscgenParser.h"
#include "ir/support/Text.h"

#include <map>

namespace parley::mscgen {
namespace {

using Lexer = grammar::MscgenLexer;
using Parser = grammar::MscgenParser;
using Operator = Timeline::Operator;
using syntax::locOf;

class ChartReader {
public:
  explicit ChartReader(Importer &importer)
      : importer(importer),
        input(importer.source, Lexer::SEMICOLON, importer.diagnostics, importer.budget),
        timeline(importer, input.tokens.all.front().loc) {}

  std::optional<Object> read();

private:
  Explanation explain(size_t faulty);
  void declare(Parser::NameContext *name);
  /// No process for `*`, or after an error.
  ProcessId find(Parser::EndContext *end);
  std::string attribute(Parser::ArcContext *arc, llvm::StringRef key) const;
  void readRow(Parser::RowContext *row);
  void readArc(Parser::ArcContext *arc);
  void readArrow(Parser::ArcContext *arc, ProcessId left, ProcessId right);
  void openExpression(Parser::ArcContext *arc);
  void noteOnRow(ProcessId process, Loc loc);
  void deliverUpTo(uint64_t lastRow);
  /// At the edge of an operand, which no arrow can cross.
  void deliverAll() { deliverUpTo(UINT64_MAX); }

  Importer &importer;
  Statements<Lexer, Parser> input;
  Timeline timeline;
  llvm::StringMap<ProcessId> entities;
  std::vector<ProcessId> columns;
  uint64_t rowNumber = 0;
  llvm::DenseMap<ProcessId, uint64_t> lastRowOf;
  /// The ends of the arrows with an `arcskip`, by the row that they reach.
  std::multimap<uint64_t, Occurrence> arrivals;
};

Explanation ChartReader::explain(size_t faulty) {
  if (input.tokens.typeAt(faulty) != Lexer::UNCLOSED)
    return Explanation::None;
  uint32_t begin = input.tokens.all[faulty].loc.begin;
  importer.diagnostics.report(Code::Syntax, {begin, begin + 1}, "this is never closed");
  return Explanation::Reported;
}

void ChartReader::declare(Parser::NameContext *name) {
  std::string text = decodeMscgen(input.text(name));
  if (auto [entry, isNew] = entities.try_emplace(text); isNew)
    columns.push_back(entry->second = importer.participant(text, text, locOf(name)));
}

ProcessId ChartReader::find(Parser::EndContext *end) {
  std::string name = decodeMscgen(input.text(end));
  ProcessId process = entities.lookup(name);
  if (!process && name != "*")
    importer.diagnostics.report(
        Code::UnknownName, locOf(end),
        "there is no entity " + quote(toName(name)) +
            (importer.failed() ? "" : didYouMean(name, llvm::to_vector(entities.keys()))));
  return process;
}

std::string ChartReader::attribute(Parser::ArcContext *arc, llvm::StringRef key) const {
  if (arc->attributes)
    for (Parser::AttributeContext *attribute : llvm::reverse(arc->attributes->all))
      if (input.text(attribute->key).equals_insensitive(key))
        return decodeMscgen(input.text(attribute->value));
  return "";
}

void ChartReader::deliverUpTo(uint64_t lastRow) {
  for (; !arrivals.empty() && arrivals.begin()->first <= lastRow; arrivals.erase(arrivals.begin()))
    timeline.add(arrivals.begin()->second);
}

void ChartReader::noteOnRow(ProcessId process, Loc loc) {
  if (process && std::exchange(lastRowOf[process], rowNumber) == rowNumber)
    importer.approximate(loc, "arcs that meet an entity in one row are read in the order written");
}

void ChartReader::readArrow(Parser::ArcContext *arc, ProcessId left, ProcessId right) {
  size_t type = arc->relation()->start->getType();
  Timeline::Arrow arrow = {.from = type == Lexer::LEFT_ARROW ? right : left,
                           .to = type == Lexer::LEFT_ARROW ? left : right,
                           .label = attribute(arc, "label"),
                           .loc = locOf(arc),
                           .isLost = input.text(arc->relation()).contains_insensitive('x'),
                           .isTwoWay = type == Lexer::TWO_WAY_ARROW};
  if (!arrow.from || (arrow.isTwoWay && !arrow.to)) {
    importer.diagnostics.report(Code::Syntax, arrow.loc, "'*' can only receive");
    return;
  }
  uint32_t skip = 0;
  llvm::StringRef(attribute(arc, "arcskip")).trim().consumeInteger(10, skip);
  noteOnRow(arrow.from, arrow.loc);
  if (skip == 0 && arrow.to != arrow.from)
    noteOnRow(arrow.to, arrow.loc);
  if (skip > 0 && (!arrow.to || arrow.isTwoWay))
    importer.approximate(arrow.loc, "the 'arcskip' of a broadcast or two-way arrow is skipped");

  if (!arrow.to) {
    std::vector<ProcessId> others = columns;
    llvm::erase(others, arrow.from);
    timeline.addToEach(arrow, others);
  } else if (skip == 0 || arrow.isTwoWay) {
    timeline.add(arrow);
  } else if (std::optional<Occurrence> arrival = timeline.depart(arrow)) {
    arrivals.emplace(rowNumber + skip, *arrival);
  }
}

void ChartReader::readArc(Parser::ArcContext *arc) {
  if (arc->separator) {
    if (input.text(arc->separator) == "---" && timeline.innermost()) {
      deliverAll();
      timeline.divide(locOf(arc->separator));
    }
    return;
  }
  ProcessId left = find(arc->left);
  ProcessId right = find(arc->right);
  size_t type = arc->relation()->start->getType();
  if (type == Lexer::NAME)
    importer.diagnostics.report(Code::Syntax, locOf(arc->relation()),
                                "expected an arrow or a box, but found " +
                                    quote(input.text(arc->relation())));
  else if (type == Lexer::LINE)
    importer.approximate(locOf(arc), "a line without an arrowhead is skipped");
  else if (type != Lexer::BOX && !importer.failed())
    readArrow(arc, left, right);
}

void ChartReader::openExpression(Parser::ArcContext *arc) {
  llvm::StringRef keyword = input.text(arc->relation());
  Operator kind = Timeline::operatorCalled(keyword);
  if (arc->separator || arc->relation()->start->getType() != Lexer::NAME)
    importer.diagnostics.report(Code::Syntax, locOf(arc),
                                "expected an inline expression, such as 'a loop b', before '{'");
  else if (kind == Operator::Group && !keyword.equals_insensitive("seq"))
    importer.approximate(locOf(arc), "an inline expression that Parley lacks is read as a group");
  deliverAll();
  timeline.open(kind, attribute(arc, "label"), locOf(arc));
}

void ChartReader::readRow(Parser::RowContext *row) {
  // An arrow that reaches a row is there before the row's own arrows leave.
  deliverUpTo(++rowNumber);
  for (Parser::ArcContext *arc : row->arcs) {
    if (row->opening && arc == row->arcs.back())
      openExpression(arc);
    else
      readArc(arc);
  }
}

std::optional<Object> ChartReader::read() {
  auto explainError = [&](size_t, size_t faulty) { return explain(faulty); };
  Parser::ChartHeadContext *head = input.read(&Parser::chartHead, explainError);
  if (!head)
    return std::nullopt;
  for (Parser::EntityContext *entity : head->entityList()->entity())
    declare(entity->name());

  bool isClosed = false;
  while (!isClosed && !input.atEnd()) {
    Parser::RowContext *row = input.read(&Parser::row, explainError);
    if (row && row->closing) {
      deliverAll();
      isClosed = !timeline.innermost();
      if (!isClosed)
        timeline.close(locOf(row));
    } else if (row) {
      readRow(row);
    }
  }
  if (!importer.failed() && (!isClosed || !input.atEnd()))
    syntax::reportExpected(input.tokens, input.tokens.index(),
                           isClosed ? "the end of the file after the chart" : "'}'",
                           importer.diagnostics);
  return timeline.finish();
}

} // namespace

std::optional<Object> read(Importer &importer) { return ChartReader(importer).read(); }

} // namespace parley::mscgen
