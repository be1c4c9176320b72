// What each event of a basic chart becomes, and which message it is an end of.

#include "frontend/import/z120/Lifelines.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace parley::z120 {
namespace {

using Kind = Statement::Kind;

/// A reply has the name of its call, but is another message.
bool isReply(const Statement &statement) { return statement.verb.starts_with_insensitive("reply"); }

/// Such as `starttimer T` or `out Done to env`.
std::string nameAction(const Statement &statement) {
  std::string name = llvm::join_items(" ", statement.verb.lower(), unquote(statement.name));
  if (statement.kind == Kind::Local)
    return name;
  name += statement.kind == Kind::Send ? " to " : " from ";
  return name + (statement.peer.equals_insensitive("env") ? "env" : unquote(statement.peer));
}

/// The sends and receives, in the order of the text, that have one route, name and id.
struct Ends {
  llvm::SmallVector<PointId, 1> sends;
  llvm::SmallVector<PointId, 1> receives;
};

/// Sender, receiver, name, and whether it is a reply.
using Route = std::tuple<ProcessId, ProcessId, llvm::StringRef, unsigned>;
using EndsById = llvm::MapVector<std::pair<Route, llvm::StringRef>, Ends>;

EndsById collectEnds(const Lifelines &chart) {
  EndsById all;
  for (PointId id : chart.points.ids()) {
    const Point &point = chart.points[id];
    const Statement &statement = *point.statement;
    if (!point.peer)
      continue;
    bool isSend = statement.kind == Kind::Send;
    Route route = {isSend ? point.process : point.peer, isSend ? point.peer : point.process,
                   statement.name, isReply(statement)};
    Ends &ends = all[{route, statement.id}];
    (isSend ? ends.sends : ends.receives).push_back(id);
  }
  return all;
}

/// Whether the k-th send and the k-th receive always stand in one block.
bool pairOff(const Lifelines &chart, const Ends &ends) {
  auto blockOf = [&](PointId point) { return chart.items[chart.points[point].item].block; };
  return std::ranges::equal(ends.sends, ends.receives, {}, blockOf, blockOf);
}

void orderEnds(Lifelines &chart, const Ends &ends) {
  if (ends.sends.empty())
    return;
  for (auto [index, receive] : llvm::enumerate(ends.receives)) {
    PointId send = ends.sends[std::min(index, ends.sends.size() - 1)];
    const Point &from = chart.points[send];
    const Point &to = chart.points[receive];
    auto [earlier, later] = chart.meet(send, receive);
    if (from.item == to.item)
      chart.items[from.item].order.emplace_back(from.position, to.position);
    else if (from.process != to.process && earlier != later)
      chart.needs.emplace_back(later.index, earlier.index);
  }
}

} // namespace

void nameEvent(File &file, Point &point) {
  Importer &importer = file.importer;
  const Statement &statement = *point.statement;
  Loc loc = point.occurrence.loc = statement.loc;
  if (file.lifelines.contains(statement.peer))
    point.peer =
        importer.process(file.glossary.meaningOf(statement.peer), importer.locate(statement.peer));

  if (point.peer && point.peer != point.process) {
    std::string name = file.glossary.meaningOf(statement.name);
    LabelId message = importer.message((isReply(statement) ? "reply " : "") + name, loc);
    point.occurrence.event = statement.kind == Kind::Send
                                 ? importer.vocabulary.send(point.process, message, point.peer)
                                 : importer.vocabulary.receive(point.process, message, point.peer);
    return;
  }

  if (point.peer)
    importer.approximate(loc, "a message from an instance to itself is read as two local actions");
  else if (statement.kind != Kind::Local)
    importer.approximate(loc, "a message whose other end is not on an instance is read as a "
                              "local action");
  point.occurrence.event =
      importer.vocabulary.action(point.process, importer.action(nameAction(statement), loc));
}

void pairMessages(Lifelines &chart) {
  EndsById all = collectEnds(chart);
  // An id that only one end has may be met by a plain end, or in another chart. But when both a
  // send and a receive are left with ids of their own, they are not the same message.
  llvm::DenseSet<Route> straySends;
  llvm::DenseSet<Route> strayReceives;
  for (const auto &[key, ends] : all)
    if (!key.second.empty() && ends.sends.empty() != ends.receives.empty())
      (ends.receives.empty() ? straySends : strayReceives).insert(key.first);

  uint32_t pairCount = 0;
  auto join = [&](llvm::ArrayRef<PointId> sends, llvm::ArrayRef<PointId> receives) {
    PairId pair(pairCount++);
    for (PointId point : llvm::concat<const PointId>(sends, receives))
      chart.points[point].occurrence.pair = pair;
  };
  for (const auto &[key, ends] : all) {
    const auto &[route, id] = key;
    orderEnds(chart, ends);
    if (std::get<0>(route) == std::get<1>(route))
      continue;
    bool hasBothEnds = !ends.sends.empty() && !ends.receives.empty();
    bool mustDiffer = straySends.contains(route) && strayReceives.contains(route);
    if (pairOff(chart, ends))
      for (auto [send, receive] : llvm::zip(ends.sends, ends.receives))
        join(send, receive);
    else if (!id.empty() && (hasBothEnds || mustDiffer))
      join(ends.sends, ends.receives);
  }
}

} // namespace parley::z120
