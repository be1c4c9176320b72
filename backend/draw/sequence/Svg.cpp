#include "backend/draw/sequence/Svg.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::draw {
namespace {

namespace pens {
using Pen = llvm::StringLiteral;
constexpr Pen paper = R"(class="paper" fill="#fff")";
constexpr Pen heading = R"(class="heading" rx="4" fill="#e7eefb" stroke="#3b5b92")";
constexpr Pen lifeline = R"(class="lifeline" stroke="#aab2be")";
constexpr Pen message = R"(class="message" fill="none" stroke="#1f2630" stroke-width="1.3")";
constexpr Pen arrowhead = R"(class="arrowhead" fill="#1f2630")";
constexpr Pen openEnd = R"(class="open-end" fill="#fff" stroke="#1f2630" stroke-width="1.3")";
constexpr Pen cross = R"(class="cross" stroke="#c62828" stroke-width="2")";
constexpr Pen action = R"(class="action" rx="3" fill="#f4f6f8" stroke="#1f2630")";
constexpr Pen note = R"(class="note" rx="10" fill="#fff8dc" stroke="#a08a3c")";
constexpr Pen frame = R"(class="frame" fill="none" stroke="#66707e")";
constexpr Pen corner = R"(class="corner" fill="#eef0f3" stroke="#66707e")";
constexpr Pen dashed = R"(class="frame" fill="none" stroke="#66707e" stroke-dasharray="6 4")";
constexpr Pen ordering = R"(class="message" fill="none" stroke="#1f2630" stroke-dasharray="2 3")";
/// In the order of `Caption::Tone`.
constexpr Pen text[] = {R"(fill="#1f2630")", R"(font-weight="bold" fill="#1f2630")",
                        R"(class="faint" fill="#5c6673")",
                        R"(class="remark" font-style="italic" fill="#a34a00")"};
} // namespace pens

/// From the top of a line of text.
constexpr int baseline = 12;
constexpr int arrowLength = 10;
/// Half the size of the mark at the loose end of a message.
constexpr int markSize = 4;

/// 1 for a message that runs to the right, or else -1.
int directionOf(const Item &item) { return item.from < item.to ? 1 : -1; }

} // namespace

void SvgWriter::writeBox(llvm::StringRef pen, int left, int top, int width, int height) {
  out << "<rect " << pen << " x=\"" << left << "\" y=\"" << top << "\" width=\"" << width
      << "\" height=\"" << height << "\"/>\n";
}

void SvgWriter::writePath(llvm::StringRef pen, std::initializer_list<Point> points, bool closed) {
  out << "<path " << pen << " d=\"M";
  llvm::interleave(points, out, [&](Point point) { out << point.x << " " << point.y; }, "L");
  out << (closed ? "Z" : "") << "\"/>\n";
}

void SvgWriter::writeCaption(const Caption &caption, int x, int top) {
  for (const auto &[line, tone] : caption.lines) {
    out << "<text " << pens::text[size_t(tone)] << " x=\"" << x << "\" y=\"" << top + baseline
        << (line.rightToLeft ? "\" direction=\"rtl\">" : "\">") << escapeXml(line.text)
        << "</text>\n";
    top += lineHeight;
  }
}

void SvgWriter::writeHeadings(int top) {
  for (const Column &column : layout.columns) {
    int width = column.heading.boxWidth();
    writeBox(pens::heading, column.x - width / 2, top, width, layout.headingHeight);
    writeCaption(column.heading, column.x,
                 top + (layout.headingHeight - column.heading.height()) / 2);
  }
}

void SvgWriter::writeLifelines() {
  for (const Column &column : layout.columns)
    writePath(pens::lifeline, {{column.x, 0}, {column.x, layout.height}});
}

void SvgWriter::writeArrowhead(Point tip, int direction) {
  int back = tip.x - direction * arrowLength;
  writePath(pens::arrowhead, {tip, {back, tip.y - markSize}, {back, tip.y + markSize}}, true);
}

void SvgWriter::writeLabel(const Item &item, const Place &place) {
  const Caption &caption = place.caption;
  int side = item.own() < item.peer() ? 1 : -1;
  int x = layout.columns[item.own()].x;
  int middle = x + side * (labelMargin + caption.width / 2);
  int gap = std::abs(layout.columns[item.own() + side].x - x);
  // Lifelines that the arrow passes go behind its label.
  if (labelMargin + caption.width >= gap)
    writeBox(pens::paper, middle - caption.width / 2, place.top, caption.width, caption.height());
  writeCaption(caption, middle, place.top);
}

void SvgWriter::writeWholeMessage(const Item &item, const Place &place) {
  int direction = directionOf(item);
  Point start = {layout.columns[item.from].x, place.level};
  Point tip = {layout.columns[item.to].x, place.level};
  int shaftEnd = tip.x - direction * arrowLength / 2;
  if (item.partner) {
    tip.y = layout.places[*item.partner].level;
    const Column &lane = layout.columns[laneOf(item)];
    int turn = direction > 0 ? lane.laneLeft : lane.laneRight;
    int turnBack = direction > 0 ? lane.laneRight : lane.laneLeft;
    writePath(pens::message, {start, {turn, start.y}, {turnBack, tip.y}, {shaftEnd, tip.y}});
  } else {
    writePath(pens::message, {start, {shaftEnd, tip.y}});
  }
  writeArrowhead(tip, direction);
}

void SvgWriter::writeHalfMessage(const Item &item, const Place &place) {
  int direction = directionOf(item);
  int y = place.level;
  int start = direction > 0 ? place.left : place.right;
  int end = direction > 0 ? place.right : place.left;
  writePath(pens::message, {{start, y}, {end, y}});
  if (item.kind == Item::Kind::Lost) {
    for (int slope : {-markSize, markSize})
      writePath(pens::cross, {{end - markSize, y - slope}, {end + markSize, y + slope}});
    return;
  }
  bool arrives = item.kind == Item::Kind::Receive;
  writeArrowhead({arrives ? end : end - direction * markSize, y}, direction);
  out << "<circle " << pens::openEnd << " cx=\"" << (arrives ? start : end) << "\" cy=\"" << y
      << "\" r=\"" << markSize << "\"/>\n";
}

void SvgWriter::writeBoxedCaption(llvm::StringRef pen, const Place &place) {
  const Caption &caption = place.caption;
  int middle = (place.left + place.right) / 2;
  int height = place.bottom - place.top;
  writeBox(pen, middle - caption.boxWidth() / 2, place.top, caption.boxWidth(), height);
  writeCaption(caption, middle, place.top + (height - caption.height()) / 2);
}

void SvgWriter::writeCorner(const Place &place) {
  const Caption &caption = place.caption;
  if (caption.lines.empty())
    return;
  int right = place.left + caption.boxWidth();
  int bottom = place.top + caption.height() + boxPadding;
  writePath(pens::corner,
            {{place.left, place.top},
             {right, place.top},
             {right, bottom - boxPadding},
             {right - boxPadding, bottom},
             {place.left, bottom}},
            true);
  writeCaption(caption, (place.left + right) / 2, place.top + boxPadding / 2);
}

void SvgWriter::writeItem(size_t index) {
  const Item &item = sequence.items[index];
  const Place &place = layout.places[index];
  switch (item.kind) {
  case Item::Kind::Action:
    return writeBoxedCaption(pens::action, place);
  case Item::Kind::Note:
    return writeBoxedCaption(pens::note, place);
  case Item::Kind::Open:
    writeBox(pens::frame, place.left, place.top, place.right - place.left,
             place.bottom - place.top);
    return writeCorner(place);
  case Item::Kind::Operand:
    writePath(pens::dashed, {{place.left, place.top}, {place.right, place.top}});
    return writeCorner(place);
  case Item::Kind::Close:
    return;
  default:
    writeLabel(item, place);
    if (item.kind != Item::Kind::Arrow && !item.partner)
      writeHalfMessage(item, place);
    else if (item.kind != Item::Kind::Receive)
      writeWholeMessage(item, place);
  }
}

/// As in Z.120, a dotted line with its arrowhead in the middle.
void SvgWriter::writeOrdering(const Ordering &ordering) {
  int x = layout.columns[ordering.lifeline].x;
  int aside = x - arrowLength;
  int from = layout.places[ordering.before].level;
  int to = layout.places[ordering.after].level;
  int down = from < to ? markSize : -markSize;
  int middle = (from + to) / 2;
  writePath(pens::ordering, {{x, from}, {aside, from + 2 * down}, {aside, to - 2 * down}, {x, to}});
  writePath(pens::arrowhead,
            {{aside, middle + down},
             {aside - markSize, middle - down},
             {aside + markSize, middle - down}},
            true);
}

void writeSvg(const Sequence &sequence, Budget &budget, llvm::raw_ostream &out) {
  constexpr int margin = 16;
  constexpr int widestTitle = 400;
  Layout layout = layOut(sequence, budget);
  Caption title;
  title.add(sequence.title, Caption::Tone::Strong, widestTitle);
  int left = layout.left - margin;
  int top = -layout.headingHeight - title.boxHeight() - margin;
  int width = std::max(layout.right - layout.left, title.width) + 2 * margin;
  int height = layout.height + layout.headingHeight + margin - top;

  // Half a pixel's shift puts thin lines on whole pixels.
  out << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" << width << "\" height=\""
      << height << "\" viewBox=\"0 0 " << width << " " << height << "\" font-family=\""
      << fontFamily << "\" font-size=\"" << fontSize << "\" text-anchor=\"middle\">\n<title>";
  llvm::interleave(title.lines, out, [&](auto &line) { out << escapeXml(line.first.text); }, " ");
  out << "</title>\n";
  SvgWriter writer(sequence, layout, out);
  writer.writeBox(pens::paper, 0, 0, width, height);
  out << "<g transform=\"translate(" << -left << ".5 " << -top << ".5)\">\n";
  writer.writeCaption(title, left + width / 2, top + margin);
  writer.writeLifelines();
  writer.writeHeadings(-layout.headingHeight);
  writer.writeHeadings(layout.height);
  for (const Ordering &ordering : sequence.orderings)
    writer.writeOrdering(ordering);
  for (size_t index = 0; index < sequence.items.size(); ++index) {
    budget.check();
    writer.writeItem(index);
  }
  out << "</g>\n</svg>\n";
}

} // namespace parley::draw
