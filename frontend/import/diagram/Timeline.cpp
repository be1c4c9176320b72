#include "frontend/import/diagram/Timeline.h"

#include "frontend/import/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace parley {

Timeline::Operator Timeline::operatorCalled(llvm::StringRef word) {
  return llvm::StringSwitch<Operator>(word)
      .CaseLower("alt", Operator::Alt)
      .CaseLower("opt", Operator::Opt)
      .CaseLower("loop", Operator::Loop)
      .CasesLower({"par", "par2", "par_over"}, Operator::Par)
      .CasesLower({"break", "exc"}, Operator::Break)
      .CaseLower("critical", Operator::Critical)
      .Default(Operator::Group);
}

Timeline::Timeline(Importer &importer, Loc loc) : importer(importer) {
  frames.push_back({{Operator::Group, loc}});
  beginOperand(loc);
}

void Timeline::add(const Occurrence &occurrence) {
  // A broadcast is short to write, so the size of the text does not bound the events.
  if (++importer.tally.events > limits::diagramEvents)
    importer.refuse(occurrence.loc, "this is past the limit of " +
                                        countOf(limits::diagramEvents, "event") +
                                        " for all diagrams together");
  if (importer.failed())
    return;
  Operand &operand = frames.back().operands.back();
  const std::vector<FragmentId> &parts = diagram[operand.sequence].parts;
  if (parts.empty() || diagram[parts.back()].kind != Fragment::Kind::Events) {
    FragmentId run = wrap(Fragment::Kind::Events, occurrence.loc, {});
    diagram[operand.sequence].parts.push_back(run);
  }
  diagram[diagram[operand.sequence].parts.back()].events.push_back(occurrence);
  operand.processes.insert(importer.vocabulary.events[occurrence.event].process);
}

void Timeline::act(ProcessId process, llvm::StringRef name, Loc loc) {
  add(Occurrence{importer.vocabulary.action(process, importer.action(name, loc)), loc});
}

std::optional<Occurrence> Timeline::depart(const Arrow &arrow) {
  std::string name = toName(arrow.label);
  if (name.empty())
    name = "unnamed";
  if (arrow.isLost || !arrow.from || !arrow.to) {
    importer.approximate(arrow.loc, "a message that is lost, or that begins or ends outside the "
                                    "diagram, is read as a local action");
    if (arrow.from)
      act(arrow.from, "out " + name + (arrow.isLost ? " to lost" : " to env"), arrow.loc);
    else if (!arrow.isLost)
      act(arrow.to, "in " + name + " from env", arrow.loc);
    return std::nullopt;
  }
  if (arrow.from == arrow.to) {
    act(arrow.from, name, arrow.loc);
    return std::nullopt;
  }
  LabelId message = importer.message(name, arrow.loc);
  PairId pair(pairCount++);
  add(Occurrence{importer.vocabulary.send(arrow.from, message, arrow.to), arrow.loc, pair});
  return Occurrence{importer.vocabulary.receive(arrow.to, message, arrow.from), arrow.loc, pair};
}

void Timeline::add(const Arrow &arrow) {
  if (std::optional<Occurrence> arrival = depart(arrow))
    add(*arrival);
  if (!arrow.isTwoWay || arrow.from == arrow.to)
    return;
  importer.approximate(arrow.loc, "an arrow with two heads is read as a message from the "
                                  "participant named first, and the same message back");
  add(Arrow{arrow.to, arrow.from, arrow.label, arrow.loc, arrow.isLost});
}

void Timeline::addToEach(Arrow arrow, llvm::ArrayRef<ProcessId> receivers) {
  if (receivers.size() > 1)
    importer.approximate(arrow.loc,
                         "a broadcast is read as one message to each receiver, sent in turn");
  for (ProcessId receiver : receivers) {
    if (importer.failed())
      return;
    arrow.to = receiver;
    add(arrow);
  }
}

std::optional<Timeline::Opening> Timeline::innermost() const {
  return frames.size() > 1 ? std::optional(frames.back().opening) : std::nullopt;
}

void Timeline::beginOperand(Loc loc) {
  frames.back().operands.push_back({wrap(Fragment::Kind::Sequence, loc, {})});
}

void Timeline::checkBreak(Loc loc) {
  // Inside a `par`, building the graph has a warning of its own.
  if (!llvm::is_contained({Operator::Group, Operator::Loop, Operator::Par}, frames.back().nearest))
    importer.approximate(loc, "a 'break' is read as leaving the nearest loop, or else the diagram, "
                              "and not just the frame around it");
}

void Timeline::open(Operator kind, llvm::StringRef caption, Loc loc) {
  if (frames.size() > limits::nesting)
    importer.refuse(loc, syntax::describeNesting());
  const Frame &outer = frames.back();
  caption = caption.ltrim(" \t[(");
  if (kind == Operator::Loop && !caption.empty() && llvm::isDigit(caption.front()))
    importer.approximate(loc, "the count of a loop is skipped: it runs any number of times");
  else if (kind == Operator::Critical && outer.isInPar)
    importer.approximate(loc, "the other branches of a 'par' may interleave with a 'critical'");
  else if (kind == Operator::Break)
    checkBreak(loc);
  frames.push_back({.opening = {kind, loc},
                    .nearest = kind == Operator::Group ? outer.nearest : kind,
                    .isInPar = outer.isInPar || kind == Operator::Par});
  beginOperand(loc);
}

bool Timeline::checkOpen(Loc loc, llvm::StringRef verb) {
  if (frames.size() == 1)
    importer.diagnostics.report(Code::Syntax, loc, "there is no open block to " + verb);
  return frames.size() > 1;
}

void Timeline::divide(Loc loc) {
  if (!checkOpen(loc, "divide"))
    return;
  Operator kind = frames.back().opening.kind;
  if (kind == Operator::Group || kind == Operator::Loop || kind == Operator::Break)
    importer.approximate(loc, "the sections of a group, loop or break are read as alternatives");
  beginOperand(loc);
}

void Timeline::close(Loc loc) {
  if (!checkOpen(loc, "end"))
    return;
  Frame frame = std::move(frames.back());
  frames.pop_back();
  FragmentId built = build(frame);
  Operand &outer = frames.back().operands.back();
  diagram[outer.sequence].parts.push_back(built);
  for (Operand &operand : frame.operands) {
    if (operand.processes.size() > outer.processes.size())
      std::swap(operand.processes, outer.processes);
    outer.processes.insert_range(operand.processes);
    outer.hasLoop |= operand.hasLoop || frame.opening.kind == Operator::Loop;
  }
}

FragmentId Timeline::wrap(Fragment::Kind kind, Loc loc, std::vector<FragmentId> parts) {
  return diagram.add({.kind = kind, .loc = loc, .parts = std::move(parts)});
}

FragmentId Timeline::build(const Frame &frame) {
  using Kind = Fragment::Kind;
  auto [kind, loc] = frame.opening;
  std::vector<FragmentId> operands;
  operands.reserve(frame.operands.size());
  for (const Operand &operand : frame.operands)
    operands.push_back(operand.sequence);
  bool isDivided = operands.size() > 1;
  if (kind == Operator::Par && isDivided)
    return buildParallel(frame, std::move(operands));

  FragmentId body = isDivided ? wrap(Kind::Choice, loc, std::move(operands)) : operands.front();
  // When the guard of its only operand is false, an `alt` does nothing.
  if (kind == Operator::Opt || (kind == Operator::Alt && !isDivided))
    return wrap(Kind::Optional, loc, {body});
  // As a chart of its own, the loop is what a `break` in it leaves.
  if (kind == Operator::Loop)
    return wrap(Kind::Chart, loc, {wrap(Kind::Repeat, loc, {body})});
  return kind == Operator::Break ? wrap(Kind::Break, loc, {body}) : body;
}

FragmentId Timeline::buildParallel(const Frame &frame, std::vector<FragmentId> operands) {
  llvm::DenseMap<ProcessId, size_t> users;
  for (const Operand &operand : frame.operands)
    for (ProcessId process : operand.processes)
      ++users[process];
  auto sharesLoop = [&](const Operand &operand) {
    return operand.hasLoop &&
           llvm::any_of(operand.processes, [&](ProcessId process) { return users[process] > 1; });
  };
  if (llvm::none_of(frame.operands, sharesLoop))
    return wrap(Fragment::Kind::Parallel, frame.opening.loc, std::move(operands));
  importer.approximate(frame.opening.loc, "the branches of a 'par' are read one after another if "
                                          "one that shares a participant holds a loop");
  return wrap(Fragment::Kind::Sequence, frame.opening.loc, std::move(operands));
}

std::optional<Object> Timeline::finish() {
  if (std::optional<Opening> unclosed = innermost(); unclosed && !importer.failed())
    importer.diagnostics.report(Code::Syntax, unclosed->loc, "this block is never closed");
  if (importer.failed())
    return std::nullopt;
  Loc loc = frames.front().opening.loc;
  FragmentId root = wrap(Fragment::Kind::Chart, loc, {frames.front().operands.front().sequence});
  std::optional<Graph> graph = buildGraph(diagram, root, importer);
  if (!graph)
    return std::nullopt;
  return Object{.kind = ObjectKind::Graph, .loc = loc, .body = makeBody(std::move(*graph))};
}

} // namespace parley
