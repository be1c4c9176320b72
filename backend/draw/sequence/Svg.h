// A sequence diagram as SVG.
//
// It has its own background, and uses no style sheet, marker or id, so it looks the same on any
// page and in any viewer. Each shape also has a class, by which a page can recolour it.

#pragma once

#include "backend/draw/sequence/Layout.h"

#include "llvm/Support/raw_ostream.h"

namespace parley::draw {

/// A whole file.
void writeSvg(const Sequence &sequence, Budget &budget, llvm::raw_ostream &out);

/// Writes the parts of a diagram one by one, for a page that puts them together itself.
class SvgWriter {
public:
  SvgWriter(const Sequence &sequence, const Layout &layout, llvm::raw_ostream &out)
      : sequence(sequence), layout(layout), out(out) {}

  void writeHeadings(int top);
  void writeLifelines();
  /// A message whose ends are on different levels is drawn with its send.
  void writeItem(size_t index);
  void writeOrdering(const Ordering &ordering);
  /// `x` is the middle.
  void writeCaption(const Caption &caption, int x, int top);
  /// `pen` is the shape's attributes.
  void writeBox(llvm::StringRef pen, int left, int top, int width, int height);

private:
  struct Point {
    int x;
    int y;
  };

  void writePath(llvm::StringRef pen, std::initializer_list<Point> points, bool closed = false);
  void writeArrowhead(Point tip, int direction);
  void writeLabel(const Item &item, const Place &place);
  void writeWholeMessage(const Item &item, const Place &place);
  void writeHalfMessage(const Item &item, const Place &place);
  void writeBoxedCaption(llvm::StringRef pen, const Place &place);
  void writeCorner(const Place &place);

  const Sequence &sequence;
  const Layout &layout;
  llvm::raw_ostream &out;
};

} // namespace parley::draw
