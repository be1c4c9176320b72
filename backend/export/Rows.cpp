#include "backend/export/Rows.h"

#include "backend/export/Census.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::exporting {
namespace {

using outline::Block;
using outline::Statement;

/// Nesting a graph may repeat its nodes; past this many statements nobody would read the result.
size_t limitOfTree(const Graph &graph) {
  size_t size = graph.nodes.size();
  for (const Node &node : graph.nodes)
    size += node.occurrences.size();
  return std::max<size_t>(20'000, 4 * size);
}

/// Makes a list of frames and of the stretches of events between them, and then rows of both.
class Flattener {
public:
  Flattener(const Vocabulary &vocabulary, const Budget &budget)
      : vocabulary(vocabulary), budget(budget), channels(vocabulary) {}

  std::vector<Row> flatten(const Block &block);

private:
  void addBlock(llvm::ArrayRef<Statement> block, bool isInPar);
  void addFrame(const Statement &statement, bool isInPar);
  void addGraph(const Statement &graph, bool isInPar);
  void appendStretch(llvm::ArrayRef<Occurrence> stretch, std::vector<Row> &rows) const;

  const Vocabulary &vocabulary;
  const Budget &budget;
  ChannelCensus channels;
  std::vector<std::variant<Row, std::vector<Occurrence>>> items;
};

void Flattener::addBlock(llvm::ArrayRef<Statement> block, bool isInPar) {
  while (!block.empty()) {
    llvm::ArrayRef<Statement> events = outline::leadingEvents(block);
    if (events.empty()) {
      addFrame(block.consume_front(), isInPar);
      continue;
    }
    block = block.drop_front(events.size());
    std::vector<Occurrence> stretch = outline::occurrencesOf(events);
    channels.count(stretch, isInPar);
    items.emplace_back(std::move(stretch));
  }
}

void Flattener::addFrame(const Statement &statement, bool isInPar) {
  if (statement.kind == Statement::Kind::Graph)
    return addGraph(statement, isInPar);
  bool isPar = statement.kind == Statement::Kind::Par;
  // An `alt` with one operand would be read as an `opt`.
  if (statement.blocks.size() == 1 && (isPar || statement.kind == Statement::Kind::Choice))
    return addBlock(statement.blocks.front(), isInPar);
  for (auto [index, block] : llvm::enumerate(statement.blocks)) {
    items.emplace_back(Row{.kind = index == 0 ? Row::Kind::Open : Row::Kind::Divide,
                           .loc = statement.loc,
                           .frame = statement.kind});
    addBlock(block, isInPar || isPar);
  }
  items.emplace_back(Row{.kind = Row::Kind::Close, .frame = statement.kind});
}

void Flattener::addGraph(const Statement &graph, bool isInPar) {
  for (auto [index, part] : llvm::enumerate(graph.parts)) {
    if (index == Statement::end)
      continue;
    std::vector<llvm::StringRef> next;
    for (uint32_t successor : part.successors)
      next.emplace_back(graph.parts[successor].name);
    items.emplace_back(
        Row{.kind = index == Statement::start ? Row::Kind::Open : Row::Kind::Divide,
            .loc = graph.loc,
            .frame = graph.kind,
            .caption = part.name + (next.empty() ? "" : ", then " + llvm::join(next, " or "))});
    addBlock(part.body, isInPar);
  }
  items.emplace_back(Row{.kind = Row::Kind::Close, .frame = graph.kind});
}

void Flattener::appendStretch(llvm::ArrayRef<Occurrence> stretch, std::vector<Row> &rows) const {
  budget.check();
  Partners partners = channels.findPartners(stretch);
  llvm::SmallDenseMap<uint32_t, size_t> rowOfDeparture;
  for (auto [index, isArrow] : outline::assignLevels(stretch, partners, vocabulary)) {
    const Event &event = vocabulary.events[stretch[index].event];
    Row::Kind kind = Row::Kind::Arrow;
    if (event.isSend() && !isArrow) {
      kind = Row::Kind::Departure;
      rowOfDeparture[index] = rows.size();
    } else if (event.isReceive()) {
      kind = Row::Kind::Arrival;
      if (auto sent = rowOfDeparture.find(partners[index].value_or(index));
          sent != rowOfDeparture.end())
        rows[sent->second].drop = rows.size() - sent->second;
    }
    rows.push_back({kind, stretch[index].loc, event});
  }
}

std::vector<Row> Flattener::flatten(const Block &block) {
  addBlock(block, /*isInPar=*/false);
  std::vector<Row> rows;
  for (const auto &item : items) {
    if (const auto *stretch = std::get_if<std::vector<Occurrence>>(&item))
      appendStretch(*stretch, rows);
    else
      rows.push_back(std::get<Row>(item));
  }
  return rows;
}

bool isSplit(const Row &row) {
  return row.kind == Row::Kind::Departure || row.kind == Row::Kind::Arrival;
}

bool isOfGraph(const Row &row) { return row.frame == Statement::Kind::Graph; }

} // namespace

llvm::StringRef Row::keyword() const {
  if (frame == Statement::Kind::Opt)
    return "opt";
  if (frame == Statement::Kind::Loop)
    return "loop";
  return frame == Statement::Kind::Par ? "par" : "alt";
}

std::vector<Row> layOutRows(Exporter &exporter) {
  const Graph &graph = exporter.graph;
  const Vocabulary &vocabulary = exporter.vocabulary;
  Budget &budget = exporter.query.budget;
  size_t limit = limitOfTree(graph);
  std::optional<Block> tree = outline::asTree(graph, vocabulary, budget, limit);
  if (!tree)
    tree = outline::asWritten(graph, vocabulary, budget);
  std::vector<Row> rows = Flattener(vocabulary, budget).flatten(*tree);

  // Minimising can bring the ends of a message together across a choice, but would unfold a `par`.
  auto isFlawed = [](const Row &row) { return isSplit(row) || isOfGraph(row); };
  auto isFrame = [](const Row &row) { return row.kind == Row::Kind::Open; };
  if (exporter.isSafe && !graph.hasPar() && llvm::any_of(rows, isFrame) &&
      (exporter.object.derivation || llvm::any_of(rows, isFlawed))) {
    std::vector<Row> other =
        Flattener(vocabulary, budget).flatten(outline::minimized(graph, vocabulary, budget, limit));
    if (llvm::none_of(other, isFlawed))
      return other;
  }
  if (auto found = llvm::find_if(rows, isOfGraph); found != rows.end())
    exporter.lose(found->loc, "a graph that has no end or is too tangled to nest",
                  "its nodes are listed in one 'alt'");
  return rows;
}

std::vector<Row> layOutLevelRows(Exporter &exporter) {
  std::vector<Row> rows = layOutRows(exporter);
  if (auto found = llvm::find_if(rows, isSplit); found != rows.end())
    exporter.lose(found->loc, "that a message crosses another or the edge of a block",
                  "it arrives at once, and a note shows where it should");
  return rows;
}

std::string describeArrival(const Row &row, const Exporter &exporter) {
  return "receives " + exporter.nameOf(row.event.label) + " from " +
         exporter.nameOf(row.event.peer);
}

} // namespace parley::exporting
