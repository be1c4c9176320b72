#include "frontend/format/Pieces.h"

#include "frontend/format/Marks.h"
#include "frontend/syntax/Scan.h"

namespace parley::format {
namespace {

uint8_t countBreaks(llvm::StringRef space) {
  if (!hasLineBreak(space))
    return 0;
  return std::min<size_t>(2, space.count('\n') + space.count('\r') - space.count("\r\n"));
}

Piece::Kind kindOfToken(size_t type) {
  if (type == syntax::Kind::OPEN_BRACE)
    return Piece::Kind::OpenBrace;
  return type == syntax::Kind::CLOSE_BRACE ? Piece::Kind::CloseBrace : Piece::Kind::Token;
}

/// Adds the comments between two tokens, and gives the white space after the last one.
llvm::StringRef addComments(llvm::StringRef gap, std::vector<Piece> &pieces) {
  for (size_t begin = gap.find('/'); begin != llvm::StringRef::npos; begin = gap.find('/')) {
    bool isLine = gap[begin + 1] == '/';
    size_t end = isLine ? gap.find_first_of("\r\n", begin) : gap.find("*/", begin + 2) + 2;
    pieces.push_back({.text = gap.slice(begin, end).rtrim(),
                      .kind = isLine ? Piece::Kind::LineComment : Piece::Kind::BlockComment,
                      .breaksBefore = countBreaks(gap.take_front(begin))});
    gap = gap.substr(end);
  }
  return gap;
}

/// The pieces without what the grammar adds, and the piece of each token.
struct PlainPieces {
  explicit PlainPieces(const syntax::Tokens &tokens) {
    pieces.reserve(tokens.all.size());
    ofToken.reserve(tokens.all.size());
    uint32_t done = tokens.source.base;
    for (const syntax::Lexeme &token : tokens.all) {
      llvm::StringRef space = addComments(tokens.text({done, token.loc.begin}), pieces);
      ofToken.push_back(pieces.size());
      pieces.push_back({.text = tokens.text(token.loc),
                        .kind = kindOfToken(token.getType()),
                        .breaksBefore = countBreaks(space)});
      done = token.loc.end;
    }
    // That was the end of the file.
    pieces.pop_back();
    ofToken.pop_back();
  }

  std::vector<Piece> pieces;
  std::vector<uint32_t> ofToken;
};

/// A label, an `@allow` or a short comment stays with the item that follows it on its line.
void joinPrefixes(std::vector<Piece> &pieces, llvm::ArrayRef<uint32_t> prefixEndingAt) {
  for (size_t first = pieces.size(); first-- > 1;) {
    Piece &item = pieces[first];
    if (!item.beginsItem() || item.breaksBefore > 0)
      continue;
    Piece &previous = pieces[first - 1];
    bool isComment = previous.kind == Piece::Kind::BlockComment && !previous.spansLines();
    if (size_t length = isComment ? 1 : prefixEndingAt[first - 1])
      pieces[first - length].itemEnd = std::exchange(item.itemEnd, 0);
  }
}

} // namespace

std::optional<std::vector<Piece>> splitIntoPieces(const SourceFile &source,
                                                  Diagnostics &diagnostics, const Budget &budget) {
  std::optional<MarkedTokens> marked = markTokens(source, diagnostics, budget);
  if (!marked)
    return std::nullopt;
  const auto &[tokens, marks] = *marked;
  auto [pieces, ofToken] = PlainPieces(tokens);

  std::vector<uint32_t> prefixEndingAt(pieces.size());
  for (auto [token, index] : llvm::enumerate(ofToken)) {
    const Mark &mark = marks[token];
    bool followsToken = token > 0 && ofToken[token - 1] + 1 == index;
    pieces[index].isTight = mark.noSpaceBefore || (followsToken && marks[token - 1].noSpaceAfter);
    if (mark.itemSize > 0)
      pieces[index].itemEnd = ofToken[token + mark.itemSize - 1] + 1;
    if (mark.endsLabel)
      prefixEndingAt[index] = index + 1 - ofToken[token - 1];
    else if (tokens.typeAt(token) == syntax::Kind::ALLOW)
      prefixEndingAt[index] = 1;
  }
  joinPrefixes(pieces, prefixEndingAt);
  return std::move(pieces);
}

bool hasPieces(const SourceFile &source, llvm::ArrayRef<Piece> pieces, const Budget &budget) {
  PlainPieces found(syntax::Tokens::lex<grammar::ParleyLexer>(source, budget));
  return std::ranges::equal(found.pieces, pieces, {}, &Piece::text, &Piece::text);
}

} // namespace parley::format
