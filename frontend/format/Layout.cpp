#include "frontend/format/Layout.h"

#include "ir/support/Display.h"

namespace parley::format {
namespace {

constexpr size_t lineWidth = 100;
constexpr size_t indentWidth = 2;

class Layout {
public:
  Layout(llvm::ArrayRef<Piece> pieces, llvm::StringRef source) : pieces(pieces), source(source) {}

  std::vector<Line> run(const Budget &budget) {
    for (size_t index = 0; index < pieces.size();) {
      budget.check();
      if (pieces[index].breaksBefore > 0 || index == 0)
        sourceIndent = sourceColumnOf(pieces[index]);
      index = pieces[index].beginsItem() ? beginItem(index) : place(index);
    }
    return std::move(lines);
  }

private:
  /// The item that is being written in one open block.
  struct Item {
    size_t end = 0;
    /// The indentation, in the source, of the line that it begins on.
    size_t sourceIndent = 0;
  };

  size_t indent() const { return (items.size() - 1) * indentWidth; }

  /// Takes time for each character before the piece on its line.
  size_t sourceColumnOf(const Piece &piece) const {
    return widthOf(lastLineOf(source.take_front(piece.text.data() - source.data())));
  }

  bool fitsOnOneLine(size_t first) const {
    size_t width = indent();
    for (size_t index = first; index < pieces[first].itemEnd; ++index) {
      const Piece &piece = pieces[index];
      width += widthOf(piece.text) + (index > first && !piece.isTight ? 1 : 0);
      if (width > lineWidth || piece.spansLines() || (index > first && piece.breaksBefore > 0))
        return false;
    }
    return true;
  }

  void append(const Piece &piece) {
    lines.back().code.append(piece.isTight ? "" : " ").append(piece.text);
  }

  void beginLine(const Piece &piece, size_t spaces) {
    lines.push_back({std::string(spaces, ' ').append(piece.text)});
  }

  /// Keeps one blank line where the author left any, but not at the top of a block.
  void beginParagraphLine(size_t index) {
    bool isFirst = index == 0 || pieces[index - 1].kind == Piece::Kind::OpenBrace;
    if (pieces[index].breaksBefore > 1 && !isFirst)
      lines.emplace_back();
    beginLine(pieces[index], indent());
  }

  /// These two give the index of the next piece to write.
  size_t beginItem(size_t first) {
    beginParagraphLine(first);
    items.back() = {pieces[first].itemEnd, sourceIndent};
    if (!fitsOnOneLine(first))
      return first + 1;
    for (size_t index = first + 1; index < pieces[first].itemEnd; ++index)
      append(pieces[index]);
    return pieces[first].itemEnd;
  }

  size_t place(size_t index) {
    const Piece &piece = pieces[index];
    if (piece.kind == Piece::Kind::CloseBrace)
      closeBlock(index);
    else if (piece.kind == Piece::Kind::LineComment && index > 0 && piece.breaksBefore == 0)
      lines.back().remark = piece.text;
    else if (continuesRemark(index))
      lines.push_back({"", piece.text});
    else if (!beginsLine(index))
      append(piece);
    else if (index < items.back().end)
      continueItem(index);
    else
      beginParagraphLine(index);

    if (piece.kind == Piece::Kind::OpenBrace)
      items.emplace_back();
    return index + 1;
  }

  void closeBlock(size_t index) {
    items.pop_back();
    if (pieces[index - 1].kind == Piece::Kind::OpenBrace)
      append(pieces[index]);
    else
      beginLine(pieces[index], indent());
  }

  /// Whether the piece is a comment between items that stands right under a remark, where it would
  /// not be by indentation alone.
  bool continuesRemark(size_t index) const {
    const Piece &piece = pieces[index];
    if (piece.kind != Piece::Kind::LineComment || piece.breaksBefore != 1 || lines.empty())
      return false;
    return !lines.back().remark.empty() && index >= items.back().end && sourceIndent > indent() &&
           sourceIndent == sourceColumnOf(pieces[index - 1]);
  }

  bool followsBlock(size_t index) const {
    return pieces[index - 1].kind == Piece::Kind::CloseBrace && !pieces[index].isComment();
  }

  bool beginsLine(size_t index) const {
    if (index == 0)
      return true;
    const Piece &piece = pieces[index];
    bool joins = piece.kind == Piece::Kind::OpenBrace || piece.text == ";" || followsBlock(index);
    return piece.breaksBefore > 0 && (!joins || pieces[index - 1].isComment());
  }

  /// The author's indentation can show the structure of a formula, so it moves with the item.
  void continueItem(size_t index) {
    const Piece &piece = pieces[index];
    bool mayStandLevel = piece.kind != Piece::Kind::Token || piece.text == ")" ||
                         piece.text == "]" || pieces[index - 1].isComment();
    size_t least = mayStandLevel ? 0 : indentWidth;
    size_t base = items.back().sourceIndent;
    beginLine(piece, indent() + std::max(sourceIndent, base + least) - base);
  }

  llvm::ArrayRef<Piece> pieces;
  llvm::StringRef source;
  std::vector<Line> lines;
  /// The top level, then each open block.
  std::vector<Item> items = {Item()};
  /// Of the source line that the current piece is on.
  size_t sourceIndent = 0;
};

} // namespace

std::vector<Line> layOut(llvm::ArrayRef<Piece> pieces, llvm::StringRef source,
                         const Budget &budget) {
  return Layout(pieces, source).run(budget);
}

} // namespace parley::format
