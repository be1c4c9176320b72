// Where each part of a sequence diagram goes, in time linear in the diagram.
//
// Every label stands next to its own lifeline. A message whose ends are on different levels changes
// level in a lane between two lifelines that is kept free of text, so no line runs through a label.

#pragma once

#include "backend/draw/Text.h"
#include "backend/draw/sequence/Sequence.h"
#include "ir/support/Budget.h"

namespace parley::draw {

constexpr int lineHeight = 16;
/// Between text and the border of its box.
constexpr int boxPadding = 6;
/// Between a lifeline and a label.
constexpr int labelMargin = 14;

/// Lines that are centred on one another.
struct Caption {
  enum class Tone : uint8_t { Plain, Strong, Faint, Remark };
  std::vector<std::pair<Line, Tone>> lines;
  int width = 0;

  void add(llvm::StringRef text, Tone tone, int maxWidth);
  int height() const { return int(lines.size()) * lineHeight; }
  int boxWidth() const { return width + 4 * boxPadding; }
  int boxHeight() const { return height() + 2 * boxPadding; }
};

struct Place {
  Caption caption;
  /// Of a frame, all of it; of its further parts, its sides.
  int left = 0;
  int right = 0;
  int top = 0;
  int bottom = 0;
  /// Where it meets its lifelines.
  int level = 0;
};

struct Column {
  Caption heading;
  int x = 0;
  /// The lane between this lifeline and the next, if there is one.
  int laneLeft = 0;
  int laneRight = 0;
};

/// The first item begins at height 0, with the headings above it.
struct Layout {
  std::vector<Column> columns;
  /// By item.
  std::vector<Place> places;
  int left = 0;
  int right = 0;
  int height = 0;
  int headingHeight = 0;
};

Layout layOut(const Sequence &sequence, Budget &budget);

/// The column after which a message changes level.
inline uint32_t laneOf(const Item &item) { return item.from < item.to ? item.from : item.from - 1; }

} // namespace parley::draw
