#include "backend/draw/sequence/Chart.h"

#include "backend/draw/Text.h"
#include "backend/draw/sequence/Mates.h"
#include "backend/readable/Levels.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

namespace parley::draw {
namespace {

using outline::Block;
using outline::Statement;

class ChartLister {
public:
  ChartLister(const Graph &graph, const Vocabulary &vocabulary, Mates mates, Budget &budget)
      : graph(graph), vocabulary(vocabulary), mates(std::move(mates)), budget(budget) {
    for (ExtraOrder order : graph.extraOrder)
      for (NodeId node : {order.before, order.after})
        orderedNodes.try_emplace(node);
  }

  void addBlock(llvm::ArrayRef<Statement> statements);
  Sequence finish() &&;

private:
  void add(Item::Kind kind, llvm::StringRef label = "") {
    sequence.items.push_back({kind, label.str()});
  }
  llvm::StringRef nodeNameOf(const Statement &statement) const;
  void addEvents(llvm::ArrayRef<Statement> events);
  const Statement *otherEndOf(const Statement &statement) const;
  void addStretch(llvm::ArrayRef<Statement> events);
  void addLevel(const Statement &statement, const Event &event, bool isArrow);
  void noteEvent(const Statement *statement, ProcessId process);
  void addFragment(const Statement &fragment);
  void addGraph(llvm::ArrayRef<outline::Part> parts);
  void addOrderings();
  void numberLifelines();

  const Graph &graph;
  const Vocabulary &vocabulary;
  Mates mates;
  Budget &budget;
  /// Until the end, it has the indexes of processes in place of lifelines.
  Sequence sequence;
  llvm::DenseMap<const Statement *, uint32_t> itemOfHalf;
  /// The first and last item on each process, for the nodes that an extra order names.
  llvm::DenseMap<NodeId, std::map<ProcessId, std::pair<uint32_t, uint32_t>>> orderedNodes;
  /// Sections have the names of their nodes already.
  bool inSection = false;
};

llvm::StringRef ChartLister::nodeNameOf(const Statement &statement) const {
  if (inSection || !statement.origin)
    return "";
  return graph.nodes[statement.origin].name;
}

void ChartLister::noteEvent(const Statement *statement, ProcessId process) {
  auto node = orderedNodes.find(statement->origin);
  if (node == orderedNodes.end())
    return;
  uint32_t item = sequence.items.size();
  node->second.try_emplace(process, item, item).first->second.second = item;
}

/// The statement that has the other end of its message, or null.
const Statement *ChartLister::otherEndOf(const Statement &statement) const {
  return statement.kind == Statement::Kind::Arrow ? &statement : mates.lookup(&statement);
}

void ChartLister::addLevel(const Statement &statement, const Event &event, bool isArrow) {
  budget.check();
  Item item = {Item::Kind::Action, bare(vocabulary.spell(event.label)), event.process.index};
  item.to = event.peer ? event.peer.index : item.from;
  if (event.isReceive())
    std::swap(item.from, item.to);
  noteEvent(&statement, event.process);

  if (isArrow) {
    item.kind = Item::Kind::Arrow;
    noteEvent(otherEndOf(statement), event.peer);
  } else if (!event.isAction()) {
    item.kind = event.isSend() ? Item::Kind::Send : Item::Kind::Receive;
    if (auto other = itemOfHalf.find(otherEndOf(statement)); other != itemOfHalf.end()) {
      item.partner = other->second;
      sequence.items[other->second].partner = sequence.items.size();
    }
    itemOfHalf[&statement] = sequence.items.size();
  }
  sequence.items.push_back(std::move(item));
}

void ChartLister::addStretch(llvm::ArrayRef<Statement> events) {
  std::vector<Occurrence> stretch = outline::occurrencesOf(events);
  std::vector<const Statement *> statementOf;
  for (const Statement &statement : events)
    statementOf.insert(statementOf.end(), statement.kind == Statement::Kind::Arrow ? 2 : 1,
                       &statement);

  outline::Partners partners(stretch.size());
  llvm::SmallDenseMap<const Statement *, uint32_t> earlier;
  for (auto [index, statement] : llvm::enumerate(statementOf)) {
    if (auto other = earlier.find(otherEndOf(*statement)); other != earlier.end()) {
      partners[index] = other->second;
      partners[other->second] = index;
    }
    earlier[statement] = index;
  }
  for (auto [index, isArrow] : outline::assignLevels(stretch, partners, vocabulary))
    addLevel(*statementOf[index], vocabulary.events[stretch[index].event], isArrow);
}

/// The events of each declared node get a frame with its name.
void ChartLister::addEvents(llvm::ArrayRef<Statement> events) {
  while (!events.empty()) {
    llvm::StringRef name = nodeNameOf(events.front());
    auto own = events.take_while([&](const Statement &each) { return nodeNameOf(each) == name; });
    if (!name.empty())
      add(Item::Kind::Open, name);
    addStretch(own);
    if (!name.empty())
      add(Item::Kind::Close);
    events = events.drop_front(own.size());
  }
}

void ChartLister::addGraph(llvm::ArrayRef<outline::Part> parts) {
  llvm::SaveAndRestore inside(inSection, true);
  for (auto [index, part] : llvm::enumerate(parts)) {
    if (index == Statement::end)
      continue;
    if (index == Statement::start)
      add(Item::Kind::Open, "graph");
    else
      add(Item::Kind::Operand, part.name);
    if (!part.body.empty())
      addBlock(part.body);
    auto nameOf = [&](uint32_t next) { return isolate(parts[next].name); };
    std::string onward = llvm::join(llvm::map_range(part.successors, nameOf), " or ");
    add(Item::Kind::Note, onward.empty() ? "no way on" : "go to " + onward);
  }
  add(Item::Kind::Close);
}

void ChartLister::addFragment(const Statement &fragment) {
  // In the order of `Statement::Kind`.
  static constexpr llvm::StringLiteral operators[] = {"alt", "opt", "loop", "par"};
  if (fragment.kind == Statement::Kind::Graph)
    return addGraph(fragment.parts);
  add(Item::Kind::Open, operators[size_t(fragment.kind) - size_t(Statement::Kind::Choice)]);
  llvm::interleave(
      fragment.blocks, [&](const Block &block) { addBlock(block); },
      [&] { add(Item::Kind::Operand); });
  add(Item::Kind::Close);
}

void ChartLister::addBlock(llvm::ArrayRef<Statement> statements) {
  if (statements.empty())
    add(Item::Kind::Note, "nothing happens");
  while (!statements.empty()) {
    llvm::ArrayRef<Statement> events = outline::leadingEvents(statements);
    if (events.empty())
      addFragment(statements.consume_front());
    addEvents(events);
    statements = statements.drop_front(events.size());
  }
}

void ChartLister::addOrderings() {
  for (ExtraOrder order : graph.extraOrder) {
    const auto &later = orderedNodes.at(order.after);
    for (auto [process, items] : orderedNodes.at(order.before))
      if (auto next = later.find(process); next != later.end())
        sequence.orderings.push_back({process.index, items.second, next->second.first});
  }
}

/// The processes that occur, in the order of their declarations.
void ChartLister::numberLifelines() {
  auto events = llvm::make_filter_range(
      sequence.items, [](const Item &item) { return item.kind <= Item::Kind::Action; });
  std::map<uint32_t, uint32_t> lifelineOf;
  for (const Item &item : events)
    lifelineOf.insert({{item.from, 0}, {item.to, 0}});
  for (auto &[process, lifeline] : lifelineOf) {
    lifeline = sequence.lifelines.size();
    sequence.lifelines.push_back(bare(vocabulary.spell(ProcessId(process))));
  }
  for (Item &item : events) {
    item.from = lifelineOf[item.from];
    item.to = lifelineOf[item.to];
  }
  for (Ordering &ordering : sequence.orderings)
    ordering.lifeline = lifelineOf[ordering.lifeline];
}

Sequence ChartLister::finish() && {
  addOrderings();
  numberLifelines();
  return std::move(sequence);
}

} // namespace

Sequence sequenceOf(const Block &block, const Graph &graph, const Vocabulary &vocabulary,
                    Budget &budget) {
  ChartLister lister(graph, vocabulary, findMates(block, vocabulary), budget);
  lister.addBlock(block);
  return std::move(lister).finish();
}

} // namespace parley::draw
