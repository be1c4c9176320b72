#include "frontend/driver/render/Rows.h"

#include "backend/replay/Scenario.h"
#include "ir/support/Display.h"
#include "ir/support/Text.h"

#include "llvm/Support/Path.h"

#include <map>

namespace parley {
namespace {

/// The indexes of the steps that share a row: one step, or a send and its receive.
using Group = llvm::SmallVector<size_t, 2>;

class RowLister {
public:
  RowLister(const Witness &witness, bool runIsOver, const Vocabulary &vocabulary,
            const Sources &sources)
      : witness(witness), runIsOver(runIsOver), vocabulary(vocabulary), sources(sources),
        partner(replay(witness, vocabulary).partner) {}

  Rows list(size_t mostRows);

private:
  LabelId labelAt(size_t step) const { return vocabulary.events[witness.steps[step].event].label; }
  std::vector<Group> groupSteps() const;
  std::vector<bool> chooseShown(llvm::ArrayRef<Group> groups, size_t mostRows) const;
  Row describe(const Group &group);
  void describeMessage(const Group &group, Row &row);
  std::string placeOf(const Group &group) const;
  std::string remarkOn(const Group &group) const;
  size_t columnOf(const std::string &name, ProcessId process = {});
  size_t columnOf(ProcessId process) { return columnOf(vocabulary.spell(process), process); }
  void sortColumns();

  const Witness &witness;
  bool runIsOver;
  const Vocabulary &vocabulary;
  const Sources &sources;
  std::vector<std::optional<size_t>> partner;

  Rows result;
  std::map<std::string, size_t> columnByName;
  /// For each column, its process if it is known to be one.
  std::vector<ProcessId> columnProcesses;
};

/// A receive joins its send's row if it comes next. In a run that is over it also moves up past the
/// events of other processes, which changes neither the scenario nor how the run ends.
std::vector<Group> RowLister::groupSteps() const {
  std::vector<Group> groups;
  std::vector<size_t> groupOf(witness.steps.size());
  // The first groups that a receive may still join: any receive, and one of a given process.
  size_t firstOpen = 0;
  llvm::DenseMap<ProcessId, size_t> firstOpenFor;
  for (auto [index, step] : llvm::enumerate(witness.steps)) {
    if (!step.event || witness.loopStart == index)
      firstOpen = groups.size();
    ProcessId process = step.event ? vocabulary.events[step.event].process : ProcessId();
    size_t send = partner[index].value_or(index);
    // In the witness of an unsafe graph, a receive may name another message than its send.
    bool joins = send < index && labelAt(send) == labelAt(index) &&
                 (runIsOver || send + 1 == index) &&
                 groupOf[send] >= std::max(firstOpen, firstOpenFor.lookup(process));
    if (!joins)
      groups.emplace_back();
    groupOf[index] = joins ? groupOf[send] : groups.size() - 1;
    groups[groupOf[index]].push_back(index);
    firstOpenFor[process] = groupOf[index] + 1;
  }
  return groups;
}

std::vector<bool> RowLister::chooseShown(llvm::ArrayRef<Group> groups, size_t mostRows) const {
  size_t head = mostRows / 4;
  size_t tail = mostRows / 2;
  size_t roomInMiddle = mostRows / 4;
  std::vector<bool> shown(groups.size(), true);
  if (groups.size() <= head + roomInMiddle + tail)
    return shown;
  for (size_t index = head; index < groups.size() - tail; ++index) {
    bool remarkable = roomInMiddle > 0 && !remarkOn(groups[index]).empty();
    roomInMiddle -= remarkable;
    shown[index] = remarkable || witness.loopStart == groups[index].front();
  }
  return shown;
}

size_t RowLister::columnOf(const std::string &name, ProcessId process) {
  auto [entry, isNew] = columnByName.emplace(name, result.columns.size());
  if (isNew) {
    result.columns.push_back(visible(name));
    columnProcesses.emplace_back();
  }
  if (process)
    columnProcesses[entry->second] = process;
  return entry->second;
}

/// The line of the step, and that of its receive too if it is elsewhere.
std::string RowLister::placeOf(const Group &group) const {
  std::string place;
  TextPosition last;
  for (size_t index : group) {
    const Step &step = witness.steps[index];
    if (!step.loc)
      continue;
    TextPosition position = sources.position(step.loc);
    if (position.file == last.file && position.line == last.line)
      continue;
    if (last.file)
      place += " -> ";
    if (position.file != last.file)
      place += visible(llvm::sys::path::filename(position.file->name)) + ":";
    place += std::to_string(position.line);
    last = position;
  }
  return place;
}

void RowLister::describeMessage(const Group &group, Row &row) {
  const Event &event = vocabulary.events[witness.steps[group.front()].event];
  row.from = columnOf(event.isSend() ? event.process : event.peer);
  row.to = columnOf(event.isSend() ? event.peer : event.process);
  if (group.size() == 2)
    row.kind = Row::Kind::Arrow;
  else if (event.isReceive())
    row.kind = Row::Kind::Arrival;
  else if (partner[group.front()] || !runIsOver)
    row.kind = Row::Kind::Departure;
  else
    row.kind = Row::Kind::Unreceived;

  if (row.kind == Row::Kind::Unreceived && row.remark.empty())
    row.remark = "never received";
}

std::string RowLister::remarkOn(const Group &group) const {
  std::string first = visible(witness.steps[group.front()].remark);
  if (group.size() == 1)
    return first;
  // One arrow shows two events, so a remark must say which of them it is about.
  std::string second = visible(witness.steps[group.back()].remark);
  std::string remark = first.empty() ? "" : "send: " + first;
  if (!second.empty())
    remark += (remark.empty() ? "receive: " : "; receive: ") + second;
  return remark;
}

Row RowLister::describe(const Group &group) {
  const Step &step = witness.steps[group.front()];
  Row row = {
      .kind = Row::Kind::Local, .place = placeOf(group), .remark = remarkOn(group), .steps = group};
  if (!step.event) {
    row.label = visible(step.text);
    if (step.actor.empty())
      row.kind = Row::Kind::Plain;
    else
      row.from = columnOf(step.actor);
    return row;
  }
  const Event &event = vocabulary.events[step.event];
  row.label = visible(vocabulary.spell(event.label));
  if (event.isAction()) {
    row.label.insert(0, "does ");
    row.from = step.actor.empty() ? columnOf(event.process) : columnOf(step.actor);
  } else {
    describeMessage(group, row);
  }
  return row;
}

void RowLister::sortColumns() {
  if (result.columns.empty())
    return;
  auto order = llvm::to_vector(llvm::seq<size_t>(0, result.columns.size()));
  llvm::stable_sort(order, [&](size_t left, size_t right) {
    return columnProcesses[left] < columnProcesses[right];
  });
  std::vector<std::string> sorted;
  std::vector<size_t> placeOfColumn(order.size());
  for (size_t column : order) {
    placeOfColumn[column] = sorted.size();
    sorted.push_back(result.columns[column]);
  }
  result.columns = std::move(sorted);
  for (Row &row : result.rows) {
    row.from = placeOfColumn[row.from];
    row.to = placeOfColumn[row.to];
  }
}

Rows RowLister::list(size_t mostRows) {
  std::vector<Group> groups = groupSteps();
  std::vector<bool> shown = chooseShown(groups, mostRows);
  size_t leftOut = 0;
  for (auto [index, group] : llvm::enumerate(groups)) {
    if (!shown[index]) {
      leftOut += group.size();
      continue;
    }
    if (size_t count = std::exchange(leftOut, 0))
      result.rows.push_back({Row::Kind::Divider, countOf(count, "step") + " left out"});
    if (witness.loopStart == group.front())
      result.rows.push_back({Row::Kind::Divider, "the rest can repeat"});
    result.rows.push_back(describe(group));
  }
  if (result.rows.empty())
    result.rows.push_back({Row::Kind::Plain, "(the witness has no steps)"});
  sortColumns();
  return std::move(result);
}

} // namespace

bool runIsOver(Code code) {
  return llvm::is_contained({Code::Unsafe, Code::Deadlock, Code::NoProgress, Code::Undelivered,
                             Code::ImpliedScenario, Code::Violated},
                            code);
}

Rows listRows(const Witness &witness, bool runIsOver, const Vocabulary &vocabulary,
              const Sources &sources, size_t mostRows) {
  return RowLister(witness, runIsOver, vocabulary, sources).list(mostRows);
}

} // namespace parley
