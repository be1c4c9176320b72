#include "backend/draw/sequence/Layout.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <climits>

namespace parley::draw {
namespace {

using Kind = Item::Kind;
using Tone = Caption::Tone;

constexpr int widestLabel = 260;
constexpr int widestHeading = 150;
constexpr int widestAction = 190;
constexpr int widestNote = 420;
constexpr int narrowestGap = 96;
constexpr int clearance = 20;
constexpr int laneWidth = 64;
constexpr int rowGap = 12;
constexpr int framePadding = 10;
/// A receive that is more items than this from its send repeats the label.
constexpr int farApart = 8;

Caption captionOf(const Item &item, uint32_t index, const Sequence &sequence) {
  Caption caption;
  if (item.kind == Kind::Receive && item.partner) {
    if (std::abs(int(index - *item.partner)) > farApart)
      caption.add(item.label, Tone::Faint, widestLabel);
  } else if (item.isMessage()) {
    caption.add(item.label, Tone::Plain, widestLabel);
    if (item.kind != Kind::Arrow && !item.partner)
      caption.add((item.kind == Kind::Receive ? "from " : "to ") + sequence.lifelines[item.peer()],
                  Tone::Faint, widestLabel);
  } else if (item.kind == Kind::Action) {
    caption.add(item.label, Tone::Plain, widestAction);
  } else {
    caption.add(item.label, item.kind == Kind::Note ? Tone::Plain : Tone::Strong, widestNote);
  }
  caption.add(item.remark, Tone::Remark, item.kind == Kind::Action ? widestAction : widestLabel);
  return caption;
}

/// Finds the distances between lifelines.
class Spacer {
public:
  explicit Spacer(std::vector<Column> &columns) : columns(columns), needs(columns.size()) {}

  void add(const Item &item, uint32_t index, const Caption &caption);
  void placeColumns();

private:
  struct Needs {
    /// Lifelines further left, each with the least distance from it.
    std::vector<std::pair<uint32_t, int>> distances;
    /// How far text reaches to each side while some message is changing level.
    int reachLeft = 0;
    int reachRight = 0;
    bool hasLane = false;
  };

  void separate(uint32_t one, uint32_t other, int distance) {
    needs[std::max(one, other)].distances.emplace_back(std::min(one, other), distance);
  }
  void claimSide(uint32_t column, bool rightward, int reach);

  std::vector<Column> &columns;
  std::vector<Needs> needs;
  size_t inFlight = 0;
};

void Spacer::claimSide(uint32_t column, bool rightward, int reach) {
  if (column == (rightward ? columns.size() - 1 : 0))
    return;
  separate(column, rightward ? column + 1 : column - 1, reach + clearance);
  int &known = rightward ? needs[column].reachRight : needs[column].reachLeft;
  if (inFlight > 0)
    known = std::max(known, reach);
}

void Spacer::add(const Item &item, uint32_t index, const Caption &caption) {
  if (item.kind == Kind::Action)
    for (bool rightward : {false, true})
      claimSide(item.from, rightward, caption.boxWidth() / 2 + boxPadding);
  if (!item.isMessage())
    return;
  if (item.partner > index) {
    ++inFlight;
    needs[laneOf(item)].hasLane = true;
  }
  int reach = caption.width + 2 * labelMargin;
  if (item.kind == Kind::Arrow && inFlight == 0)
    separate(item.from, item.to, reach + boxPadding);
  else
    claimSide(item.own(), item.own() < item.peer(), reach);
  if (item.partner && *item.partner < index)
    --inFlight;
}

void Spacer::placeColumns() {
  for (size_t index = 1; index < columns.size(); ++index) {
    Column &previous = columns[index - 1];
    int headings = (previous.heading.boxWidth() + columns[index].heading.boxWidth()) / 2;
    int x = previous.x + std::max(narrowestGap, headings + clearance);
    for (auto [other, distance] : needs[index].distances)
      x = std::max(x, columns[other].x + distance);
    if (needs[index - 1].hasLane) {
      int reachLeft = std::max(needs[index].reachLeft, clearance);
      previous.laneLeft = previous.x + std::max(needs[index - 1].reachRight, clearance);
      x = std::max(x, previous.laneLeft + laneWidth + reachLeft);
      previous.laneRight = x - reachLeft;
    }
    columns[index].x = x;
  }
}

/// Goes down the diagram, and fits each frame around what it holds.
class Stacker {
public:
  Stacker(const Sequence &sequence, Layout &layout) : sequence(sequence), layout(layout) {}

  void stack();

private:
  struct Frame {
    /// Its `Open`, and then the items that take their sides from it.
    std::vector<Place *> spanning;
    int left = INT_MAX;
    int right = INT_MIN;
    int leastWidth = 0;

    void include(int from, int to) {
      left = std::min(left, from);
      right = std::max(right, to);
    }
  };

  int xOf(uint32_t column) const { return layout.columns[column].x; }
  void placeEvent(const Item &item, Place &place);
  void placeSpanning(const Item &item, Place &place);
  Frame closeFrame(int padding);

  const Sequence &sequence;
  Layout &layout;
  std::vector<Frame> frames = {{}};
  int y = rowGap;
};

void Stacker::placeEvent(const Item &item, Place &place) {
  const Caption &caption = place.caption;
  int x = xOf(item.own());
  if (item.kind == Kind::Action) {
    place.left = x - caption.boxWidth() / 2;
    place.right = place.left + caption.boxWidth();
    place.bottom = y + caption.boxHeight();
    place.level = y + caption.boxHeight() / 2;
    frames.back().include(place.left, place.right);
    return;
  }
  int stub = caption.width + 2 * labelMargin;
  int end = item.own() < item.peer() ? x + stub : x - stub;
  if (item.kind == Kind::Arrow || item.partner)
    end = xOf(item.peer());
  place.left = std::min(x, end);
  place.right = std::max(x, end);
  place.level = y + caption.height() + 4;
  place.bottom = place.level + 2;
  frames.back().include(place.left - boxPadding, place.right + boxPadding);
}

void Stacker::placeSpanning(const Item &item, Place &place) {
  if (item.kind == Kind::Open)
    frames.emplace_back();
  Frame &frame = frames.back();
  frame.spanning.push_back(&place);
  frame.leastWidth = std::max(frame.leastWidth, place.caption.boxWidth() + 2 * clearance);
  place.level = y + place.caption.boxHeight() / 2;
  place.bottom = item.label.empty() ? y : y + place.caption.boxHeight() - 4;
}

Stacker::Frame Stacker::closeFrame(int padding) {
  Frame frame = std::move(frames.back());
  frames.pop_back();
  if (frame.left > frame.right)
    frame.include(0, 0);
  frame.left -= padding;
  frame.right = std::max(frame.right + padding, frame.left + frame.leastWidth);
  for (Place *place : frame.spanning) {
    place->left = frame.left;
    place->right = frame.right;
  }
  return frame;
}

void Stacker::stack() {
  for (auto [item, place] : llvm::zip_equal(sequence.items, layout.places)) {
    place.top = place.bottom = y;
    if (item.kind <= Kind::Action) {
      placeEvent(item, place);
    } else if (item.kind == Kind::Close) {
      Frame frame = closeFrame(framePadding);
      frame.spanning.front()->bottom = y;
      frames.back().include(frame.left, frame.right);
    } else {
      placeSpanning(item, place);
    }
    y = place.bottom + rowGap;
  }
  for (const Column &column : layout.columns) {
    int half = column.heading.boxWidth() / 2;
    frames.back().include(column.x - half, column.x + half);
  }
  Frame whole = closeFrame(0);
  layout.left = whole.left;
  layout.right = whole.right;
  layout.height = y + boxPadding;
}

} // namespace

void Caption::add(llvm::StringRef text, Tone tone, int maxWidth) {
  for (Line &line : wrap(text, maxWidth)) {
    // Bold letters are wider.
    width = std::max(width, tone == Tone::Strong ? line.width * 11 / 10 : line.width);
    lines.emplace_back(std::move(line), tone);
  }
}

Layout layOut(const Sequence &sequence, Budget &budget) {
  Layout layout;
  layout.columns.reserve(sequence.lifelines.size());
  for (const std::string &name : sequence.lifelines) {
    Caption &heading = layout.columns.emplace_back().heading;
    heading.add(name, Tone::Strong, widestHeading);
    layout.headingHeight = std::max(layout.headingHeight, heading.boxHeight() + 4);
  }
  Spacer spacer(layout.columns);
  layout.places.reserve(sequence.items.size());
  for (auto [index, item] : llvm::enumerate(sequence.items)) {
    budget.check();
    layout.places.push_back({captionOf(item, index, sequence)});
    spacer.add(item, index, layout.places.back().caption);
  }
  spacer.placeColumns();
  Stacker(sequence, layout).stack();
  return layout;
}

} // namespace parley::draw
