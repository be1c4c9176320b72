#include "frontend/import/z120/Translator.h"

#include "frontend/syntax/Recognize.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace parley::z120 {
namespace {

using Kind = Statement::Kind;
using Parser = Translator::Parser;
using Rule = grammar::RuleBase;
using syntax::locOf;

/// The alternative that a rule of plain alternatives took.
Rule *alternativeOf(Rule *rule) { return static_cast<Rule *>(rule->children.front()); }

Kind kindOfMarker(size_t keyword) {
  switch (keyword) {
  case Parser::ENDMSCDOCUMENT:
    return Kind::EndDocument;
  case Parser::ENDMSC:
    return Kind::EndChart;
  case Parser::ENDINSTANCE:
    return Kind::EndInstance;
  case Parser::CONCURRENT:
    return Kind::Coregion;
  case Parser::ENDCONCURRENT:
    return Kind::EndCoregion;
  case Parser::FINAL:
  case Parser::END:
    return Kind::Final;
  default:
    return Kind::Skipped;
  }
}

bool beginsBehaviour(size_t keyword) {
  static constexpr size_t keywords[] = {
      Parser::MSC,        Parser::ENDMSC,    Parser::INSTANCE, Parser::ENDINSTANCE, Parser::OUT,
      Parser::IN,         Parser::CALL,      Parser::RECEIVE,  Parser::REPLYOUT,    Parser::REPLYIN,
      Parser::STARTTIMER, Parser::STOPTIMER, Parser::TIMEOUT,  Parser::SET,         Parser::RESET,
      Parser::ACTION,     Parser::CREATE,    Parser::STOP,     Parser::CONCURRENT,  Parser::LABEL,
      Parser::REFERENCE,  Parser::INITIAL,   Parser::FINAL,    Parser::ALT,         Parser::PAR};
  return llvm::is_contained(keywords, keyword);
}

/// The operator in a note such as `/* MSC OR */`. LEAF and IS join nothing, so they are none.
std::optional<Fragment::Kind> findHierarchyOperator(llvm::StringRef head) {
  for (llvm::StringRef piece : llvm::drop_begin(llvm::split(head, "/*"))) {
    llvm::StringRef note = piece.split("*/").first.trim();
    if (note.consume_front_insensitive("msc"))
      return llvm::StringSwitch<std::optional<Fragment::Kind>>(note.trim())
          .CaseLower("and", Fragment::Kind::Sequence)
          .CaseLower("or", Fragment::Kind::Choice)
          .CaseLower("parallel", Fragment::Kind::Parallel)
          .CaseLower("repeat", Fragment::Kind::Repeat)
          .CaseLower("exception", Fragment::Kind::Break)
          .Default(std::nullopt);
  }
  return std::nullopt;
}

} // namespace

std::string unquote(llvm::StringRef name) {
  if (name.size() < 2 || name.front() != name.back() || name.find_first_of("'\"") != 0)
    return name.str();
  llvm::SmallVector<llvm::StringRef> pieces;
  name.drop_front().drop_back().split(pieces, "''");
  return llvm::join(pieces, name.front() == '"' ? "''" : "'");
}

Names Translator::texts(llvm::ArrayRef<Parser::NameContext *> names) const {
  Names result;
  for (Parser::NameContext *name : names)
    result.push_back(text(name));
  return result;
}

void Translator::reportUnknownStatement(Loc word) {
  static constexpr llvm::StringRef commonKeywords[] = {
      "action",      "concurrent", "condition",      "create",  "endconcurrent",
      "endinstance", "endmsc",     "endmscdocument", "final",   "initial",
      "instance",    "label",      "mscdocument",    "out",     "reference",
      "starttimer",  "stoptimer",  "timeout",        "connect", "msc"};
  std::string name = toName(tokens.text(word));
  importer.diagnostics.report(Code::Syntax, word,
                              quote(name) + " does not begin a Z.120 statement" +
                                  didYouMean(name, commonKeywords));
}

void Translator::checkNothingSwallowed(Rule *loose) {
  if (loose->start->getType() == Parser::GATE)
    return;
  size_t last = tokens.indexOf(loose->stop);
  for (size_t index = tokens.indexOf(loose->start) + 1; index <= last; ++index) {
    bool hasOwner = index + 2 <= last && tokens.all[index + 1].type == Parser::COLON;
    if (tokens.startsLine(index) && beginsBehaviour(tokens.all[index + (hasOwner ? 2 : 0)].type)) {
      syntax::reportExpected(tokens, index, "';'", importer.diagnostics);
      return;
    }
  }
}

Statement Translator::translate(Parser::StatementContext *tree) {
  statement = {.loc = locOf(tree)};
  if (tree->owners)
    statement.owners = texts(tree->owners->names);
  if (!tree->content)
    return std::move(statement);

  Rule *clause = alternativeOf(tree->content);
  statement.verb = text(clause->start);
  if (clause->getRuleIndex() != Parser::RuleVariableType)
    afterDeclaration = clause->getRuleIndex() == Parser::RuleDeclaration;
  readClause(clause);
  return std::move(statement);
}

void Translator::readClause(Rule *clause) {
  switch (clause->getRuleIndex()) {
  case Parser::RuleEvent:
    return readEvent(static_cast<Parser::EventContext *>(clause));
  case Parser::RuleDocumentHead:
    return readDocumentHead(static_cast<Parser::DocumentHeadContext *>(clause));
  case Parser::RuleChartHead:
    statement.kind = Kind::Chart;
    statement.verb = "msc";
    statement.name = text(static_cast<Parser::ChartHeadContext *>(clause)->title);
    break;
  case Parser::RuleInstanceHead:
    return readInstanceHead(static_cast<Parser::InstanceHeadContext *>(clause));
  case Parser::RuleMarker:
    statement.kind = kindOfMarker(clause->start->getType());
    break;
  case Parser::RuleEventLabel:
    statement.kind = Kind::Label;
    statement.label = text(clause->stop);
    break;
  case Parser::RuleCondition:
    checkNothingSwallowed(clause);
    statement.kind = Kind::Condition;
    importer.approximate(statement.loc, "a condition is skipped: it rules out no scenario");
    break;
  case Parser::RuleReference:
    return readReference(static_cast<Parser::ReferenceContext *>(clause));
  case Parser::RuleInlineExpression:
    return readInline(static_cast<Parser::InlineExpressionContext *>(clause));
  case Parser::RuleOperandEnd:
    statement.kind = clause->getToken(Parser::END, 0) ? Kind::EndInline : Kind::NextOperand;
    statement.composition = compositionOf(clause->start);
    break;
  case Parser::RuleTimeConstraint:
    return readTrailers(static_cast<Rule *>(clause->parent));
  case Parser::RuleNode:
    statement.kind = clause->start->getType() == Parser::INITIAL ? Kind::Initial : Kind::Connection;
    statement.successors = texts(static_cast<Parser::NodeContext *>(clause)->nameList()->names);
    break;
  case Parser::RuleNodeExpression:
    return readNodeExpression(static_cast<Parser::NodeExpressionContext *>(clause));
  case Parser::RuleVariableType:
    if (!afterDeclaration || statement.owners.empty())
      reportUnknownStatement(locOf(clause));
    return statement.owners.clear();
  default:
    return checkNothingSwallowed(clause);
  }
  readTrailers(clause);
}

void Translator::readTrailers(Rule *rule) {
  if (auto *time = rule->getRuleContext<Parser::TimeConstraintContext>(0)) {
    checkNothingSwallowed(time);
    importer.approximate(locOf(time), "a time constraint is skipped: it rules out no scenario");
  }
  if (auto *connections = rule->getRuleContext<Parser::ConnectionsContext>(0))
    statement.successors = texts(connections->nameList() ? connections->nameList()->names
                                                         : connections->labelChoice()->names);
  if (auto *sharing = rule->getRuleContext<Parser::SharingContext>(0);
      sharing && sharing->nameList())
    statement.shared = texts(sharing->nameList()->names);
}

void Translator::readDocumentHead(Parser::DocumentHeadContext *head) {
  checkNothingSwallowed(head);
  statement.kind = Kind::Document;
  statement.name = text(head->title);
  statement.composition = findHierarchyOperator(tokens.text(statement.loc));
}

void Translator::readInstanceHead(Parser::InstanceHeadContext *head) {
  checkNothingSwallowed(head);
  statement.kind = Kind::Instance;
  llvm::ArrayRef<syntax::Lexeme> words(&tokens.all[tokens.indexOf(head->start) + 1],
                                       head->children.size() - 1);
  if (statement.owners.empty() && (words.empty() || words.front().type == Parser::COLON))
    importer.diagnostics.report(Code::Syntax, statement.loc, "expected the instance's name");
  else if (statement.owners.empty())
    statement.owners = {text(&words.front())};
  for (const syntax::Lexeme &word : words)
    if (text(&word).equals_insensitive("decomposed"))
      importer.approximate(word.loc, "the decomposition of an instance is skipped");
}

void Translator::readEvent(Parser::EventContext *event) {
  Rule *what = alternativeOf(event->what);
  statement.kind = Kind::Local;
  statement.verb = text(what->start);
  statement.label = event->label ? text(event->label) : text(event->bareLabel);
  switch (what->getRuleIndex()) {
  case Parser::RuleOutput: {
    auto *output = static_cast<Parser::OutputContext *>(what);
    statement.kind = Kind::Send;
    statement.peer = "lost";
    readMessage(output->what, output->peer);
    break;
  }
  case Parser::RuleInput: {
    auto *input = static_cast<Parser::InputContext *>(what);
    statement.kind = Kind::Receive;
    statement.peer = "found";
    readMessage(input->what, input->peer);
    break;
  }
  case Parser::RuleTimerEvent:
    statement.name = text(static_cast<Parser::TimerEventContext *>(what)->title);
    importer.approximate(statement.loc, "a timer event is read as a local action, without time");
    break;
  case Parser::RuleCreation:
    statement.name = text(static_cast<Parser::CreationContext *>(what)->title);
    importer.approximate(statement.loc, "'create' and 'stop' are read as local actions: every "
                                        "instance runs from the start");
    break;
  default:
    checkNothingSwallowed(what);
    readAction(static_cast<Parser::ActionContext *>(what)->actionText());
  }
  for (Parser::OrderingContext *ordering : event->orderings)
    readOrdering(ordering);
  if (event->children.size() > 1)
    readTrailers(event);
}

void Translator::readMessage(Parser::MessageContext *message, Parser::AddressContext *peer) {
  statement.name = text(message->title);
  statement.id = text(message->id);
  if (peer)
    statement.peer = peer->construct ? text(peer) : text(peer->target);
  if (message->arguments && message->arguments->children.size() > 2)
    importer.approximate(locOf(message->arguments),
                         "message parameters are skipped: messages differ only by name");
  if (!statement.verb.equals_insensitive("out") && !statement.verb.equals_insensitive("in"))
    importer.approximate(statement.loc,
                         "a call and its reply are read as messages, which do not block");
}

void Translator::readAction(Parser::ActionTextContext *action) {
  llvm::StringRef name = text(action);
  // An action without text is called after its keyword.
  if (!toName(unquote(name)).empty())
    statement.verb = {};
  statement.name = name;
}

void Translator::readOrdering(Parser::OrderingContext *ordering) {
  for (Parser::AddressContext *target : ordering->targets) {
    if (target->gate)
      importer.approximate(locOf(target), "an order through a gate is skipped");
    else
      statement.orderings.push_back({text(target), ordering->start->getType() == Parser::BEFORE});
  }
}

void Translator::readInline(Parser::InlineExpressionContext *opening) {
  antlr4::Token *keyword =
      opening->modifier() ? opening->modifier()->start : opening->composer()->start;
  statement.kind = Kind::Inline;
  statement.verb = text(keyword);
  statement.composition = compositionOf(keyword);
  statement.id = text(opening->id);
  if (opening->modifier())
    statement.rounds = readRounds(opening->modifier());
  if (opening->EXTERNAL())
    importer.approximate(locOf(opening->start), "an 'external' expression is read as this chart's "
                                                "own, not as shared with other charts");
  readTrailers(opening);
}

void Translator::readReference(Parser::ReferenceContext *reference) {
  statement.kind = Kind::Reference;
  statement.id = text(reference->id);
  statement.name = text(reference->referenceExpression());
  statement.expression = readExpression(reference->referenceExpression());
  readTrailers(reference);
}

void Translator::readNodeExpression(Parser::NodeExpressionContext *node) {
  if (Parser::ReferenceOperandContext *operand = node->referenceOperand()) {
    bool onlyConnects = text(operand).equals_insensitive("connect");
    statement.kind = onlyConnects ? Kind::Connection : Kind::Reference;
    statement.expression = onlyConnects ? FragmentId() : readOperand(operand);
  } else {
    statement.kind = !node->EXPR() ? Kind::EndExpr : node->PAR() ? Kind::NextExpr : Kind::Expr;
    statement.verb = "expr";
    statement.composition = Fragment::Kind::Parallel;
  }
  if (node->labelChoice())
    statement.successors = texts(node->labelChoice()->names);
  readTrailers(node);
}

} // namespace parley::z120
