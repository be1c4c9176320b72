#include "frontend/driver/render/Diagram.h"

#include "ir/support/Display.h"

#include <algorithm>

namespace parley {
namespace {

using Kind = Row::Kind;

constexpr unsigned indentation = 2;
constexpr unsigned widestLabel = 40;
constexpr unsigned widestDiagram = 130;
/// The columns that an arrow needs besides its label, from one lifeline to the next.
constexpr unsigned arrowRoom = 9;
/// The columns that half an arrow leaves blank, next to the lifeline that it does not touch.
constexpr unsigned openEnd = 3;

/// A divider without its dashes is this much wider than its label.
constexpr unsigned dividerRoom = 8;

std::string centered(const std::string &label, unsigned width, char filler) {
  unsigned rest = width - std::min(width, widthOf(label) + 2);
  return std::string((rest + 1) / 2, filler) + " " + label + " " + std::string(rest / 2, filler);
}

/// Prints each row, with its place and remark in a margin.
void printWithMargin(llvm::ArrayRef<Row> rows, llvm::function_ref<std::string(const Row &)> draw,
                     llvm::raw_ostream &out) {
  auto lines = llvm::to_vector(llvm::map_range(rows, draw));
  unsigned margin = 0;
  unsigned placeWidth = 0;
  for (auto [line, row] : llvm::zip_equal(lines, rows)) {
    if (widthOf(line) <= widestDiagram)
      margin = std::max(margin, widthOf(line));
    if (!row.remark.empty())
      placeWidth = std::max(placeWidth, widthOf(row.place));
  }
  for (auto [line, row] : llvm::zip_equal(lines, rows)) {
    out.indent(indentation) << line;
    if (!row.place.empty() || !row.remark.empty())
      out.indent(margin - std::min(margin, widthOf(line)) + 4) << row.place;
    if (!row.remark.empty()) {
      out.indent(placeWidth > 0 ? placeWidth - widthOf(row.place) + 2 : 0);
      out.changeColor(llvm::raw_ostream::YELLOW, true) << row.remark;
      out.resetColor();
    }
    out << "\n";
  }
}

std::string spellRow(const Row &row, llvm::ArrayRef<std::string> columns) {
  switch (row.kind) {
  case Kind::Arrow:
    return columns[row.from] + " -> " + columns[row.to] + " : " + row.label;
  case Kind::Departure:
  case Kind::Unreceived:
    return columns[row.from] + " sends " + row.label + " to " + columns[row.to];
  case Kind::Arrival:
    return columns[row.to] + " receives " + row.label + " from " + columns[row.from];
  case Kind::Local:
    return columns[row.from] + " " + row.label;
  case Kind::Plain:
    return row.label;
  case Kind::Divider:
    break;
  }
  return centered(row.label, widthOf(row.label) + dividerRoom, '~');
}

/// Half an arrow is drawn only as far as the next lifeline, so it names a peer that is further off.
void fitToColumns(Row &row, llvm::ArrayRef<std::string> columns) {
  if (row.kind == Kind::Plain || row.kind == Kind::Divider)
    return;
  if (widthOf(row.label) > widestLabel) {
    row.remark += (row.remark.empty() ? "in full: " : "; in full: ") + row.label;
    row.label = shorten(row.label, widestLabel);
  }
  if (!row.isMessage() || row.kind == Kind::Arrow)
    return;
  bool arrives = row.kind == Kind::Arrival;
  size_t own = arrives ? row.to : row.from;
  size_t &peer = arrives ? row.from : row.to;
  size_t neighbour = peer > own ? own + 1 : own - 1;
  if (peer != neighbour)
    row.label += (arrives ? " from " : " to ") + columns[peer];
  peer = neighbour;
}

class Layout {
public:
  explicit Layout(const Rows &diagram);

  unsigned width() const { return positions.back(); }
  std::string heading() const;
  std::string draw(const Row &row) const;

private:
  /// Moves lifelines apart, evenly, until the two are `distance` from each other.
  void separate(size_t left, size_t right, unsigned distance);
  std::string drawMessage(const Row &row) const;
  /// The lifelines, with `text` over them from column `start`.
  std::string overlay(unsigned start, const std::string &text) const;

  llvm::ArrayRef<std::string> columns;
  /// Of each lifeline, and last of the right edge.
  std::vector<unsigned> positions;
};

Layout::Layout(const Rows &diagram) : columns(diagram.columns) {
  unsigned edge = 0;
  for (const std::string &name : columns) {
    positions.push_back(edge + widthOf(name) / 2);
    edge += widthOf(name) + 3;
  }
  positions.push_back(edge);

  // Short arrows go first, as the room that they take may be enough for the long ones.
  std::vector<std::tuple<size_t, size_t, unsigned>> needs;
  for (const Row &row : diagram.rows) {
    if (row.kind == Kind::Local)
      needs.emplace_back(1, row.from, widthOf(row.label) + 4);
    if (!row.isMessage())
      continue;
    auto [left, right] = std::minmax(row.from, row.to);
    unsigned room = arrowRoom + (row.kind == Kind::Arrow ? 0 : openEnd + 2);
    needs.emplace_back(right - left, left, widthOf(row.label) + room);
  }
  std::ranges::sort(needs);
  for (auto [gaps, left, distance] : needs)
    separate(left, left + gaps, distance);
}

void Layout::separate(size_t left, size_t right, unsigned distance) {
  unsigned lacking = distance - std::min(distance, positions[right] - positions[left]);
  for (size_t column = left + 1; column < positions.size(); ++column)
    positions[column] += lacking * (std::min(column, right) - left) / (right - left);
}

std::string Layout::heading() const {
  std::string line;
  for (auto [name, position] : llvm::zip(columns, positions))
    line += std::string(position - widthOf(name) / 2 - widthOf(line), ' ') + name;
  return line;
}

std::string Layout::overlay(unsigned start, const std::string &text) const {
  std::string lifelines(positions[columns.size() - 1] + 1, ' ');
  for (unsigned position : llvm::ArrayRef(positions).drop_back())
    lifelines[position] = '|';
  return lifelines.substr(0, start) + text +
         llvm::StringRef(lifelines).substr(start + widthOf(text)).str();
}

std::string Layout::drawMessage(const Row &row) const {
  bool rightward = row.from < row.to;
  std::string gap(openEnd, ' ');
  // Both ends as they look on an arrow that points to the right.
  std::string tail = row.kind == Kind::Arrival ? gap + ".." : "";
  std::string head = rightward ? ">" : "<";
  if (row.kind == Kind::Departure)
    head = ".." + head + gap;
  else if (row.kind == Kind::Unreceived)
    head = "x" + gap;

  auto [left, right] = std::minmax(positions[row.from], positions[row.to]);
  std::string shaft = centered(row.label, right - left - 1 - tail.size() - head.size(), '-');
  if (rightward)
    return overlay(left + 1, tail + shaft + head);
  std::ranges::reverse(head);
  std::ranges::reverse(tail);
  return overlay(left + 1, head + shaft + tail);
}

std::string Layout::draw(const Row &row) const {
  if (row.isMessage())
    return drawMessage(row);
  if (row.kind == Kind::Local)
    return overlay(positions[row.from], "* " + row.label);
  if (row.kind == Kind::Plain)
    return row.label;
  unsigned span = positions[columns.size() - 1] - positions.front() + 1;
  return overlay(positions.front(),
                 centered(row.label, std::max(span, widthOf(row.label) + dividerRoom), '~'));
}

/// Returns false, having printed nothing, if the diagram is too wide.
bool printLifelines(Rows diagram, llvm::raw_ostream &out) {
  for (Row &row : diagram.rows)
    fitToColumns(row, diagram.columns);
  Layout layout(diagram);
  if (layout.width() > widestDiagram)
    return false;
  out.indent(indentation).changeColor(llvm::raw_ostream::SAVEDCOLOR, true) << layout.heading();
  out.resetColor() << "\n";
  printWithMargin(diagram.rows, [&](const Row &row) { return layout.draw(row); }, out);
  return true;
}

} // namespace

void printDiagram(const Rows &diagram, llvm::raw_ostream &out) {
  if (!diagram.columns.empty() && printLifelines(diagram, out))
    return;
  printWithMargin(
      diagram.rows, [&](const Row &row) { return spellRow(row, diagram.columns); }, out);
}

} // namespace parley
