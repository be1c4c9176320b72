#include "backend/draw/Text.h"

#include "ir/support/Display.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/raw_ostream.h"

namespace parley::draw {
namespace {

using Character = llvm::UTF32;

constexpr Character zeroWidthJoiner = 0x200D;
constexpr llvm::StringLiteral leftToRightMark = "\u200E";

bool isBetween(Character c, Character low, Character high) { return low <= c && c <= high; }

/// Invisible, but part of the spelling of Persian, of Indic scripts, and of emoji and flags.
bool shapesItsNeighbours(Character c) {
  return isBetween(c, 0x200C, 0x200F) || isBetween(c, 0xE0020, 0xE007F);
}

bool isRightToLeft(Character c) {
  return isBetween(c, 0x590, 0x8FF) || isBetween(c, 0xFB1D, 0xFDFF) ||
         isBetween(c, 0xFE70, 0xFEFC) || isBetween(c, 0x10800, 0x10FFF) ||
         isBetween(c, 0x1E800, 0x1EFFF);
}

bool isEmoji(Character c) { return isBetween(c, 0x2600, 0x27BF) || isBetween(c, 0x1F000, 0x1FAFF); }
bool isSkinTone(Character c) { return isBetween(c, 0x1F3FB, 0x1F3FF); }
bool isHalfOfFlag(Character c) { return isBetween(c, 0x1F1E6, 0x1F1FF); }

/// Gives 0 for a byte that is not UTF-8.
Character firstCharacter(llvm::StringRef text) {
  const llvm::UTF8 *next = text.bytes_begin();
  Character c = 0;
  llvm::ConversionResult result =
      llvm::convertUTF8Sequence(&next, text.bytes_end(), &c, llvm::strictConversion);
  return result == llvm::conversionOK ? c : 0;
}

double widthOfAscii(char c) {
  if (llvm::StringRef(" !',./:;I[\\]fijlt|").contains(c))
    return 0.29 * fontSize;
  if (llvm::StringRef("\"()*-r{}").contains(c))
    return 0.36 * fontSize;
  if (llvm::StringRef("%@MWmw").contains(c))
    return 0.9 * fontSize;
  return (llvm::isUpper(c) || c == '&' ? 0.73 : 0.57) * fontSize;
}

double widthOfGlyph(const Glyph &glyph, Character c) {
  double width = 0;
  if (llvm::isASCII(glyph.shown.front()))
    for (char letter : glyph.shown)
      width += widthOfAscii(letter);
  else if (isEmoji(c))
    width = 1.3 * fontSize;
  else if (glyph.width > 0)
    width = (glyph.width > 1 || isBetween(c, 0x2010, 0x2BFF) ? 1.0 : 0.66) * fontSize;
  return width;
}

/// What reads as one character, and must stay on one line.
struct Cluster {
  std::string text;
  Character first;
  double width;
  /// An ideograph or emoji, which a line may end with although no space follows.
  bool standsAlone;
};

std::vector<Cluster> clustersOf(llvm::StringRef text) {
  std::vector<Cluster> clusters;
  bool joinsNext = false;
  while (!text.empty()) {
    Character c = firstCharacter(text);
    Glyph glyph = firstGlyph(text);
    if (shapesItsNeighbours(c))
      glyph = {text.take_front(glyph.size).str(), 0, glyph.size};
    else if (c == '\t')
      glyph = firstGlyph(" ");
    text = text.drop_front(glyph.size);

    bool joins = glyph.width == 0 || isSkinTone(c) || (joinsNext && isEmoji(c));
    joinsNext = c == zeroWidthJoiner || (isHalfOfFlag(c) && !joins);
    if (joins && !clusters.empty())
      clusters.back().text += glyph.shown;
    else
      clusters.push_back({glyph.shown, c, widthOfGlyph(glyph, c), glyph.width == 2});
  }
  return clusters;
}

bool beginsFromTheRight(llvm::ArrayRef<Cluster> clusters) {
  const Cluster *letter = llvm::find_if(clusters, [](const Cluster &cluster) {
    return cluster.first < 0x80 ? llvm::isAlpha(cluster.first) : !isEmoji(cluster.first);
  });
  return letter != clusters.end() && isRightToLeft(letter->first);
}

/// How good a place for a break there is after the cluster: the higher, the better.
int breakRank(const Cluster &cluster, const Cluster &next) {
  bool closes = llvm::StringRef("、。，．）」』！？：；").contains(next.text) || next.text == ",";
  if (next.text == " " || ((cluster.standsAlone || next.standsAlone) && !closes))
    return 3;
  if (llvm::StringRef("_-/.,;:(=&?").contains(cluster.text))
    return 2;
  bool isHump = llvm::isLower(cluster.text.front()) && llvm::isUpper(next.text.front());
  return isHump ? 1 : 0;
}

/// The number of clusters on the first line.
size_t findBreak(llvm::ArrayRef<Cluster> clusters, int maxWidth) {
  size_t best = 1;
  int bestRank = 0;
  double width = clusters.front().width;
  for (size_t count = 1; count < clusters.size(); ++count) {
    // A good break is not worth a line that is mostly empty.
    int rank = width < maxWidth / 3.0 ? 0 : breakRank(clusters[count - 1], clusters[count]);
    if (rank >= bestRank) {
      best = count;
      bestRank = rank;
    }
    width += clusters[count].width;
    if (width > maxWidth)
      return best;
  }
  return clusters.size();
}

void wrapParagraph(llvm::ArrayRef<Cluster> clusters, int maxWidth, std::vector<Line> &lines) {
  bool rightToLeft = beginsFromTheRight(clusters);
  while (true) {
    clusters = clusters.drop_while([](const Cluster &cluster) { return cluster.text == " "; });
    if (clusters.empty())
      return;
    size_t count = findBreak(clusters, maxWidth);
    Line &line = lines.emplace_back(Line{.rightToLeft = rightToLeft});
    double width = 0;
    for (const Cluster &cluster : clusters.take_front(count)) {
      line.text += cluster.text;
      width += cluster.width;
    }
    line.width = int(width) + 1;
    clusters = clusters.drop_front(count);
  }
}

} // namespace

std::vector<Line> wrap(llvm::StringRef text, int maxWidth) {
  std::vector<Line> lines;
  for (llvm::StringRef paragraph : llvm::split(text, '\n'))
    wrapParagraph(clustersOf(paragraph), maxWidth, lines);
  return lines;
}

std::string bare(std::string source) {
  std::erase(source, '`');
  return source;
}

std::string isolate(llvm::StringRef name) {
  auto isFromTheRight = [](const Cluster &cluster) { return isRightToLeft(cluster.first); };
  if (llvm::isASCII(name) || llvm::none_of(clustersOf(name), isFromTheRight))
    return name.str();
  return (leftToRightMark + name + leftToRightMark).str();
}

std::string escapeXml(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(text, out);
  return escaped;
}

} // namespace parley::draw
