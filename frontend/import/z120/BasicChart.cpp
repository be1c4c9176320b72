// Reads the statements of a basic chart onto its lifelines. The text may follow one instance at a
// time, or name the instance before each event.

#include "frontend/import/z120/Lifelines.h"
#include "ir/support/Limits.h"
#include "ir/support/Sorted.h"
#include "ir/support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace parley::z120 {
namespace {

using Kind = Statement::Kind;
/// Sorted, and without repeats.
using Processes = llvm::SmallVector<ProcessId, 4>;

class LifelineReader {
public:
  LifelineReader(File &file, llvm::ArrayRef<Statement> body);

  void read(const Statement &statement);
  FragmentId finish(Loc loc);

private:
  /// The chart's body, or an inline expression that the text is inside.
  struct Frame {
    const Statement *opening = nullptr;
    ItemId item;
    BlockId block = Lifelines::body;
    size_t operand = 0;
    /// The instances whose part of it the text is giving.
    Processes owners;
  };
  /// How many instances share a construct, and how many have shown it so far.
  struct Sharing {
    size_t expected = 0;
    size_t shown = 0;
  };
  /// The constructs of one block that look alike. Each instance meets them in the same order.
  struct Lookalikes {
    std::vector<ItemId> items;
    llvm::SmallDenseMap<ProcessId, size_t> met;
  };

  void takeOwners(const Statement &statement);
  ProcessId soleOwner(const Statement &statement);
  void checkOutsideCoregion(ProcessId process);
  void append(ProcessId process, ItemId item);
  ItemId addItem(const Statement &statement);
  void addEvent(const Statement &statement);
  void openCoregion(const Statement &statement);
  void closeCoregion(const Statement &statement);
  ItemId meetConstruct(const Statement &statement);
  void openInline(const Statement &statement);
  void enterOperand();
  void leaveOperand(const Statement &statement);

  File &file;
  Lifelines chart;
  llvm::StringMap<ProcessId> instances;
  std::vector<Frame> frames = std::vector<Frame>(1);
  /// The instances that a statement without a prefix belongs to.
  Processes owners;
  llvm::DenseMap<std::pair<BlockId, ProcessId>, ItemId> lastItem;
  llvm::DenseMap<ProcessId, ItemId> openCoregions;
  llvm::StringMap<Lookalikes> lookalikes;
  llvm::MapVector<ItemId, Sharing> sharing;
  llvm::StringRef pendingLabel;
  llvm::StringMap<PointId> labels;
};

LifelineReader::LifelineReader(File &file, llvm::ArrayRef<Statement> body) : file(file) {
  for (llvm::StringRef name : instancesOf(body))
    if (auto [entry, isNew] = instances.try_emplace(name); isNew) {
      entry->second =
          file.importer.process(file.glossary.meaningOf(name), file.importer.locate(name));
      frames.front().owners.push_back(entry->second);
    }
  sortAndDropRepeats(frames.front().owners);
  sharing[ItemId()] = {instances.size(), instances.size()};
}

void LifelineReader::read(const Statement &statement) {
  file.importer.budget.check();
  takeOwners(statement);
  llvm::StringRef earlierLabel = std::exchange(pendingLabel, statement.label);
  switch (statement.kind) {
  case Kind::Send:
  case Kind::Receive:
  case Kind::Local:
    pendingLabel = statement.label.empty() ? earlierLabel : statement.label;
    return addEvent(statement);
  case Kind::Coregion:
    return openCoregion(statement);
  case Kind::EndCoregion:
    return closeCoregion(statement);
  case Kind::Reference:
    meetConstruct(statement);
    return;
  case Kind::Inline:
    return openInline(statement);
  case Kind::NextOperand:
  case Kind::EndInline:
    return leaveOperand(statement);
  case Kind::EndInstance:
    if (frames.back().opening)
      rejectUnclosed(file, *frames.back().opening);
    checkOutsideCoregion(soleOwner(statement));
    return owners.clear();
  case Kind::EndExpr:
    return checkBelongs(file, statement, nullptr);
  default:
    return;
  }
}

void LifelineReader::takeOwners(const Statement &statement) {
  if (statement.owners.empty())
    return;
  const Frame &frame = frames.back();
  if (meansAll(statement.owners)) {
    owners = frame.owners;
    return;
  }
  owners.clear();
  for (llvm::StringRef name : statement.owners) {
    owners.push_back(instances.lookup(name));
    if (!std::ranges::binary_search(frame.owners, owners.back()))
      reject(file, Code::Misplaced, file.importer.locate(name),
             "instance " + quote(name) + " is not one of those that began this " +
                 quote(frame.opening->verb.lower()));
  }
  sortAndDropRepeats(owners);
}

ProcessId LifelineReader::soleOwner(const Statement &statement) {
  if (owners.size() != 1)
    reject(file, Code::Misplaced, statement.loc,
           "this must belong to one instance; name it first, as in 'P: ...'");
  return owners.front();
}

void LifelineReader::checkOutsideCoregion(ProcessId process) {
  if (ItemId coregion = openCoregions.lookup(process))
    rejectUnclosed(file, *chart.items[coregion].statement);
}

ItemId LifelineReader::addItem(const Statement &statement) {
  return chart.items.add({.statement = &statement, .block = frames.back().block});
}

void LifelineReader::append(ProcessId process, ItemId item) {
  checkOutsideCoregion(process);
  if (ItemId previous = std::exchange(lastItem[{frames.back().block, process}], item))
    chart.needs.emplace_back(item.index, previous.index);
  // A short `all:` puts its construct on every lifeline.
  if (chart.needs.size() > limits::unrolling)
    file.importer.refuse(chart.items[item].statement->loc,
                         "this chart's lifelines hold more than the limit of " +
                             countOf(limits::unrolling, "statement"));
}

void LifelineReader::addEvent(const Statement &statement) {
  Point point = {.statement = &statement, .process = soleOwner(statement)};
  point.item = openCoregions.lookup(point.process);
  if (!point.item) {
    point.item = addItem(statement);
    append(point.process, point.item);
  }
  point.position = chart.items[point.item].points.size();
  nameEvent(file, point);
  PointId id = chart.points.add(point);
  chart.items[point.item].points.push_back(id);

  llvm::StringRef label = std::exchange(pendingLabel, {});
  if (!label.empty() && !labels.try_emplace(label, id).second)
    reject(file, Code::Redefinition, file.importer.locate(label),
           "there is already an event labelled " + quote(label));
}

void LifelineReader::openCoregion(const Statement &statement) {
  ProcessId process = soleOwner(statement);
  ItemId item = addItem(statement);
  append(process, item);
  openCoregions[process] = item;
}

void LifelineReader::closeCoregion(const Statement &statement) {
  if (!openCoregions.erase(soleOwner(statement)))
    reject(file, Code::Syntax, statement.loc, "there is no open 'concurrent' here");
}

/// Finds the construct that another instance has already shown, or makes it.
ItemId LifelineReader::meetConstruct(const Statement &statement) {
  const Frame &frame = frames.back();
  Processes sharers = owners;
  for (llvm::StringRef name : statement.shared)
    if (ProcessId process = instances.lookup(name))
      sharers.push_back(process);
  sortAndDropRepeats(sharers);
  size_t inScope = sharing[frame.item].expected;
  size_t expected = meansAll(statement.shared) ? inScope : sharers.size();

  std::string looks = llvm::join_items(" ", llvm::utostr(frame.block.index), statement.verb.lower(),
                                       statement.id, ":");
  llvm::copy_if(statement.name, std::back_inserter(looks), std::not_fn(llvm::isSpace));
  // With no list of sharers, its name alone says that other instances show the same construct.
  bool isNamed = statement.kind == Kind::Reference || !statement.id.empty();
  if (expected == 1 && isNamed)
    looks += " unlisted";
  else if (expected != inScope)
    for (ProcessId process : sharers)
      looks += " " + llvm::utostr(process.index);

  Lookalikes &known = lookalikes[looks];
  size_t index = owners.empty() ? known.items.size() : known.met[owners.front()];
  if (index == known.items.size())
    known.items.push_back(addItem(statement));
  ItemId item = known.items[index];
  for (ProcessId process : owners) {
    known.met[process] = index + 1;
    append(process, item);
  }
  sharing[item].expected = expected;
  sharing[item].shown += owners.size();
  return item;
}

void LifelineReader::openInline(const Statement &statement) {
  checkNesting(file, statement, frames.size());
  ItemId item = meetConstruct(statement);
  if (chart.items[item].statement->rounds != statement.rounds)
    reject(file, Code::Misplaced, statement.loc, "this loop has other bounds on another instance");
  frames.push_back({.opening = &statement, .item = item, .owners = owners});
  enterOperand();
}

void LifelineReader::enterOperand() {
  Frame &frame = frames.back();
  Item &item = chart.items[frame.item];
  if (item.statement == frame.opening)
    item.operands.push_back(chart.blocks.add({frame.item, uint32_t(frames.size() - 1)}));
  frame.block = item.operands[frame.operand];
}

void LifelineReader::leaveOperand(const Statement &statement) {
  Frame &frame = frames.back();
  checkBelongs(file, statement, frame.opening);
  owners = frame.owners;
  for (ProcessId process : owners)
    checkOutsideCoregion(process);

  const Item &item = chart.items[frame.item];
  bool isLast = statement.kind == Kind::EndInline;
  if (item.statement != frame.opening && isLast != (frame.operand + 1 == item.operands.size()))
    reject(file, Code::Misplaced, statement.loc,
           "this " + quote(statement.verb.lower()) + " has " +
               countOf(item.operands.size(), "operand") + " on another instance");
  if (isLast)
    return frames.pop_back();
  ++frame.operand;
  enterOperand();
}

FragmentId LifelineReader::finish(Loc loc) {
  if (frames.back().opening)
    rejectUnclosed(file, *frames.back().opening);
  for (ProcessId process : frames.back().owners)
    checkOutsideCoregion(process);
  for (auto [item, counts] : sharing)
    if (counts.shown < counts.expected)
      file.importer.approximate(chart.items[item].statement->loc,
                                "an instance that shares this does not show it, so it is not "
                                "ordered against that instance's events");
  pairMessages(chart);
  orderEvents(file, chart, labels);
  return arrange(file, chart, loc);
}

} // namespace

FragmentId readBasicChart(File &file, llvm::ArrayRef<Statement> body, Loc loc) {
  LifelineReader reader(file, body);
  for (const Statement &statement : body)
    reader.read(statement);
  return reader.finish(loc);
}

} // namespace parley::z120
