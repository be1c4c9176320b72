#include "frontend/import/plantuml/PlantUml.h"

#include "frontend/import/diagram/Markup.h"
#include "frontend/import/diagram/Statements.h"
#include "frontend/import/diagram/Timeline.h"
#include "frontend/import/plantuml/ArrowShape.h"
#include "frontend/import/plantuml/Kinds.h"
#include "frontend/import/plantuml/Preprocess.h"
#include "grammar/PlantUmlLexer.h"
#include "grammar/PlantUmlParser.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {
namespace {

using Lexer = grammar::PlantUmlLexer;
using Parser = grammar::PlantUmlParser;

class DiagramReader {
public:
  DiagramReader(Importer &importer, const Expansion &expansion)
      : importer(importer), expansion(expansion),
        input(expansion.source, Lexer::END_OF_LINE, importer.diagnostics, importer.budget),
        timeline(importer, locateStart(importer)) {}

  void readLines();
  /// Call one of these after `readLines`.
  Recognition recognize() const;
  std::optional<Object> finish();

private:
  using Route = std::pair<ProcessId, ProcessId>;

  static Loc locateStart(const Importer &importer) {
    return importer.locate(llvm::StringRef(importer.source.text).ltrim().take_until(llvm::isSpace));
  }
  template <typename Tree>
  Loc locate(Tree *tree) const {
    return expansion.origin(syntax::locOf(tree));
  }
  Explanation explain(size_t first, size_t faulty);
  ProcessId process(llvm::StringRef name, Loc loc);
  ProcessId process(Parser::PartyContext *party);
  void readMessage(Parser::MessageContext *message);
  void readCommand(Parser::CommandContext *command);
  void readReply(Parser::ReplyContext *reply);
  void readGroup(Parser::GroupContext *group);
  void readHint(Parser::HintContext *hint);
  void changeActivations(llvm::StringRef signs);
  /// Skips the lines that follow, up to `end` and the `keyword`.
  void skipText(llvm::StringRef keyword, Loc opening);
  void skipUntil(llvm::function_ref<bool(llvm::StringRef)> isLast, Loc opening);

  Importer &importer;
  const Expansion &expansion;
  /// Its locations are in the expansion, so `explain` reports every error itself.
  Statements<Lexer, Parser> input;
  Timeline timeline;
  /// Whether a keyword that only sequence diagrams have was seen.
  bool isSurelySequence = false;
  bool hasParticipant = false;
  bool hasLabelledArrow = false;
  /// The line that suggests another kind of diagram, where reading stops.
  llvm::StringRef foreignLine;
  bool activatesByItself = false;
  /// The last message, unless a group has ended since.
  std::optional<Route> latest;
  /// The messages that began the activations that are open, which `return` answers.
  std::vector<Route> activations;
};

Explanation DiagramReader::explain(size_t first, size_t faulty) {
  const syntax::Tokens &tokens = input.tokens;
  Loc start = tokens.all[first].loc;
  llvm::StringRef line = llvm::StringRef(tokens.source.text)
                             .substr(start.begin - tokens.source.base)
                             .split('\n')
                             .first;
  Loc loc = expansion.origin({start.begin, uint32_t(start.begin + line.size())});
  llvm::StringRef word = tokens.text(start);
  if (expansion.lacksInclude && line.drop_front(word.size()).starts_with("(")) {
    importer.approximate(loc, "a call of a procedure that was not included is skipped");
    return Explanation::Excused;
  }
  if (!isSurelySequence && suggestsOtherKind(line)) {
    foreignLine = line;
    importer.diagnostics.report(Code::Syntax, loc,
                                "this line is not part of a sequence diagram; of PlantUML's "
                                "diagrams, only that kind can be read");
  } else if (tokens.typeAt(first) == Lexer::NAME && faulty <= first + 2) {
    static constexpr llvm::StringRef keywords[] = {
        "participant", "actor",     "activate", "deactivate", "loop",   "critical",
        "else",        "end",       "destroy",  "note",       "return", "group",
        "autonumber",  "skinparam", "title",    "break"};
    importer.diagnostics.report(Code::Syntax, expansion.origin(tokens.all[first + 1].loc),
                                "expected an arrow such as '->', but found " +
                                    describeToken(tokens, first + 1) + didYouMean(word, keywords));
  } else {
    bool lacksColon = tokens.typeAt(first + 1) == Lexer::ARROW && faulty == first + 3;
    importer.diagnostics.report(Code::Syntax, expansion.origin(tokens.all[faulty].loc),
                                "did not expect " + describeToken(tokens, faulty) + " here" +
                                    (lacksColon ? "; a message's text follows ':'" : ""));
  }
  return Explanation::Reported;
}

ProcessId DiagramReader::process(llvm::StringRef name, Loc loc) {
  hasParticipant = true;
  for (llvm::StringRef mark : {"\"", "\u201C", "\u201D"}) {
    name.consume_front(mark);
    name.consume_back(mark);
  }
  return importer.participant(name, decodePlantUml(name), loc);
}

ProcessId DiagramReader::process(Parser::PartyContext *party) {
  if (!party)
    return {};
  // Of `A as B` the second is what arrows say, unless it alone is in quotes.
  bool isSecond = party->second && (party->first->QUOTED_NAME() || !party->second->QUOTED_NAME());
  Parser::NameContext *name = isSecond ? party->second : party->first;
  return process(input.text(name), locate(name));
}

void DiagramReader::changeActivations(llvm::StringRef signs) {
  for (; !signs.empty(); signs = signs.ltrim(signs.front())) {
    if (signs.front() == '+' && latest)
      activations.push_back(*latest);
    else if (signs.front() == '-' && !activations.empty())
      activations.pop_back();
  }
}

void DiagramReader::readMessage(Parser::MessageContext *message) {
  llvm::StringRef signs = input.text(message->arrow).trim();
  ProcessId left = process(message->left);
  ProcessId right = process(message->right);
  // `A ->x : text` goes to a participant called x.
  if (left && !right && llvm::isAlpha(signs.back()) && !signs.drop_back().ends_with("-")) {
    right = process(signs.take_back(), locate(message->arrow));
    signs = signs.drop_back();
  }
  ArrowShape shape(signs);
  if ((!left && !right) || (left && shape.hasLeftBorder) || (right && shape.hasRightBorder)) {
    importer.diagnostics.report(Code::Syntax, locate(message->arrow),
                                "an arrow joins a participant to another, or to the border");
    return;
  }

  Timeline::Arrow arrow = {.from = shape.isReversed ? right : left,
                           .to = shape.isReversed ? left : right,
                           .label = decodePlantUml(input.text(message->label).substr(1)),
                           .loc = locate(message),
                           .isLost = shape.isLost,
                           .isTwoWay = shape.isTwoWay};
  if (shape.isSlanted)
    importer.approximate(arrow.loc, "a slanted arrow is read as level: it crosses no other");
  std::vector<ProcessId> receivers = {arrow.to};
  for (Parser::NameContext *other : message->others)
    receivers.push_back(process(input.text(other), locate(other)));
  // A hidden arrow is only for layout, but may still begin an activation.
  if (!shape.isHidden)
    timeline.addToEach(arrow, receivers);

  hasLabelledArrow |= message->label != nullptr;
  latest = {arrow.from, arrow.to};
  if (message->activation)
    changeActivations(input.text(message->activation));
  else if (activatesByItself && !shape.isLost)
    changeActivations(shape.isDotted ? "-" : "+");
}

void DiagramReader::readReply(Parser::ReplyContext *reply) {
  std::optional<Route> request = activations.empty() ? latest : activations.back();
  if (!request) {
    importer.diagnostics.report(Code::Misplaced, locate(reply->start),
                                "there is no message for this 'return' to answer");
    return;
  }
  llvm::StringRef label = input.text(reply).drop_front(input.text(reply->start).size()).ltrim();
  if (label.starts_with("#") && !input.text(reply->label).empty())
    label = input.text(reply->label);
  latest = {request->second, request->first};
  timeline.add(
      Timeline::Arrow{request->second, request->first, decodePlantUml(label), locate(reply)});
  changeActivations("-");
}

void DiagramReader::readGroup(Parser::GroupContext *group) {
  Loc loc = locate(group->start);
  llvm::StringRef keyword = input.text(group->start);
  llvm::StringRef caption = input.text(group->label);
  if (group->ELSE())
    return timeline.divide(loc);
  if (group->END()) {
    if (caption.equals_insensitive("box"))
      return;
    latest.reset();
    return timeline.close(loc);
  }
  // `group loop [guard]` is drawn just as `loop guard` is.
  if (keyword.equals_insensitive("group")) {
    std::tie(keyword, caption) = caption.split('[');
    keyword = keyword.trim();
  }
  if (llvm::is_contained({"neg", "strict", "ignore", "consider"}, keyword))
    importer.approximate(loc, "a fragment that Parley lacks is read as a plain group");
  timeline.open(Timeline::operatorCalled(keyword), decodePlantUml(caption), loc);
}

void DiagramReader::skipUntil(llvm::function_ref<bool(llvm::StringRef)> isLast, Loc opening) {
  while (input.tokens.LA(1) != Lexer::EOF)
    if (isLast(input.skipStatement()))
      return;
  importer.diagnostics.report(Code::Syntax, opening, "this is never closed");
}

void DiagramReader::skipText(llvm::StringRef keyword, Loc opening) {
  // The text may hold whole diagrams, between `{{` and `}}`, with notes of their own.
  size_t embedded = 0;
  auto isEnd = [&](llvm::StringRef line) {
    embedded += line.starts_with("{{") && llvm::all_of(line.drop_front(2), llvm::isAlpha);
    embedded -= embedded > 0 && line == "}}";
    if (embedded > 0 || !line.consume_front_insensitive("end"))
      return false;
    line = line.ltrim();
    // Any kind of note ends any other, and a plain `end` will do for a reference.
    if (keyword.ends_with_insensitive("note"))
      return line.size() <= 5 && line.ends_with_insensitive("note");
    return line.equals_insensitive(keyword) || (line.empty() && keyword.equals_insensitive("ref"));
  };
  skipUntil(isEnd, opening);
}

void DiagramReader::readHint(Parser::HintContext *hint) {
  llvm::StringRef line = input.text(hint);
  Loc loc = locate(hint->start);
  if (hint->opening) {
    skipText(input.text(hint->opening), loc);
  } else if (hint->STYLE() && !line.ends_with_insensitive("</style>")) {
    skipUntil([](llvm::StringRef next) { return next.ends_with_insensitive("</style>"); }, loc);
  } else if (hint->SETTING() && (line.ends_with("{") || input.text(input.tokens.LT(1)) == "{")) {
    size_t open = line.ends_with("{");
    skipUntil(
        [&](llvm::StringRef next) {
          open += next.ends_with("{");
          return next.starts_with("}") && --open == 0;
        },
        loc);
  } else if (line.starts_with_insensitive("sprite") && line.contains("<svg") &&
             !line.ends_with("</svg>")) {
    skipUntil([](llvm::StringRef next) { return next.ends_with("</svg>"); }, loc);
  }
}

void DiagramReader::readCommand(Parser::CommandContext *command) {
  llvm::StringRef keyword = input.text(command->start);
  isSurelySequence |= keyword.equals_insensitive("participant") || command->lifeline();
  if (Parser::ParticipantContext *participant = command->participant()) {
    process(participant->party());
    if (participant->body)
      skipUntil([](llvm::StringRef line) { return line == "]"; }, locate(participant->body));
  } else if (Parser::LifelineContext *lifeline = command->lifeline()) {
    if (lifeline->sign)
      changeActivations(input.text(lifeline->sign));
    else if (!keyword.equals_insensitive("destroy"))
      changeActivations(keyword.equals_insensitive("activate") ? "+" : "-");
  } else if (Parser::AutoactivationContext *setting = command->autoactivation()) {
    activatesByItself = input.text(setting->state).equals_insensitive("on");
  } else if (Parser::ReplyContext *reply = command->reply()) {
    readReply(reply);
  } else if (Parser::GroupContext *group = command->group()) {
    readGroup(group);
  } else if (Parser::NoteContext *note = command->note()) {
    if (note->keyword->getType() == Lexer::REF)
      importer.approximate(locate(note->keyword), "a reference to another diagram is skipped");
    if (note->stop->getType() != Lexer::TEXT)
      skipText(input.text(note->keyword), locate(note->keyword));
  } else {
    readHint(command->hint());
  }
}

void DiagramReader::readLines() {
  auto explainError = [&](size_t first, size_t faulty) { return explain(first, faulty); };
  while (!input.atEnd() && foreignLine.empty()) {
    Parser::LineContext *line = input.read(&Parser::line, explainError);
    if (!line)
      continue;
    if (line->parallel)
      importer.approximate(locate(line->parallel),
                           "what '&' puts side by side is read in the order written");
    if (Parser::MessageContext *message = line->message())
      readMessage(message);
    else if (Parser::CommandContext *command = line->command())
      readCommand(command);
  }
}

Recognition DiagramReader::recognize() const {
  llvm::StringRef expanded = expansion.source.text;
  if (!foreignLine.empty())
    return {.obstacle = hasLabelledArrow || !isSurelyOtherKind(expanded) ? foreignLine.str() : ""};
  // All of a diagram may be in a file or library that was not included, which reading warns of.
  bool mayBeHidden =
      expansion.lacksInclude &&
      (expanded.empty() || llvm::StringRef(importer.source.text).contains_insensitive("_sequence"));
  return {.isSequenceDiagram = hasParticipant || importer.failed() || mayBeHidden};
}

std::optional<Object> DiagramReader::finish() {
  // PlantUML accepts this.
  while (std::optional<Timeline::Opening> unclosed = timeline.innermost()) {
    importer.approximate(unclosed->loc, "a group without an 'end' reaches to the diagram's end");
    timeline.close(unclosed->loc);
  }
  return timeline.finish();
}

} // namespace

Recognition recognize(const SourceFile &source, Sources &sources, ImportTally &tally,
                      const Budget &budget) {
  // The names of one trial are forgotten, so they do not count against the next.
  Vocabulary vocabulary;
  tally.names = 0;
  Diagnostics diagnostics;
  Importer importer(source, sources, vocabulary, tally, diagnostics, budget);
  std::optional<Expansion> expansion = preprocess(importer);
  if (!expansion)
    return {.isSequenceDiagram = true};
  DiagramReader reader(importer, *expansion);
  reader.readLines();
  return reader.recognize();
}

std::optional<Object> read(Importer &importer) {
  std::optional<Expansion> expansion = preprocess(importer);
  if (!expansion)
    return std::nullopt;
  DiagramReader reader(importer, *expansion);
  reader.readLines();
  return reader.finish();
}

} // namespace parley::plantuml
