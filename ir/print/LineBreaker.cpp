#include "ir/print/LineBreaker.h"

#include "ir/support/Display.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace parley {
namespace {

constexpr size_t columnLimit = 100;
/// Any deeper, and there would be no room left for the text.
constexpr unsigned deepestIndent = 40;

/// An operator begins a line rather than ends one, and `P at label` stays together.
bool breaksAt(llvm::StringRef text, size_t space, bool isInClass) {
  llvm::StringRef before = text.take_front(space);
  if (isInClass)
    return before.ends_with(",");
  auto follows = [&](llvm::StringRef word) { return before.ends_with(word); };
  return llvm::none_of(std::array{"|", " and", " or", " at"}, follows) &&
         !text.substr(space).starts_with(" at ");
}

} // namespace

LineBreaker &LineBreaker::operator<<(llvm::StringRef text) {
  if (tokens.empty() || tokens.back().kind != Token::Kind::Text)
    tokens.push_back({Token::Kind::Text});
  tokens.back().text += text;
  return *this;
}

void LineBreaker::space() { tokens.push_back({.kind = Token::Kind::Space, .text = " "}); }
void LineBreaker::open(Breaks breaks, unsigned indent) {
  tokens.push_back({Token::Kind::Open, breaks, indent});
}
void LineBreaker::close() { tokens.push_back({Token::Kind::Close}); }

void LineBreaker::source(llvm::StringRef text) {
  bool isQuoted = false;
  size_t classDepth = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    char next = text[index];
    isQuoted ^= next == '`';
    if (!isQuoted && next == ' ' && breaksAt(text, index, classDepth > 0)) {
      space();
      continue;
    }
    if (!isQuoted && (next == '(' || next == '['))
      open(Breaks::WhereNeeded);
    *this << text.substr(index, 1);
    if (!isQuoted && (next == ')' || next == ']'))
      close();
    if (!isQuoted)
      classDepth += (next == '[') - (next == ']');
  }
}

/// For each space and each group, the width from there to the next space that is not deeper.
std::vector<size_t> LineBreaker::measure() const {
  std::vector<size_t> widths(tokens.size());
  // The tokens that are still being measured, with their depths. Each has its start in `widths`.
  std::vector<std::pair<size_t, size_t>> pending;
  size_t column = 0;
  size_t depth = 0;
  auto finishFrom = [&](size_t least) {
    for (; !pending.empty() && pending.back().second >= least; pending.pop_back())
      widths[pending.back().first] = column - widths[pending.back().first];
  };
  for (size_t index = 0; index < tokens.size(); ++index) {
    Token::Kind kind = tokens[index].kind;
    if (kind == Token::Kind::Space)
      finishFrom(depth);
    if (kind == Token::Kind::Space || kind == Token::Kind::Open) {
      pending.emplace_back(index, depth);
      widths[index] = column;
    }
    depth += (kind == Token::Kind::Open) - (kind == Token::Kind::Close);
    column += widthOf(tokens[index].text);
  }
  finishFrom(0);
  return widths;
}

void LineBreaker::print(llvm::raw_ostream &out, unsigned indent) const {
  struct Group {
    unsigned indent;
    bool breaksEverywhere;
  };
  std::vector<size_t> widths = measure();
  std::vector<Group> groups = {{indent + 2, false}};
  unsigned deepest = indent + deepestIndent;
  size_t column = indent;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token &token = tokens[index];
    bool fits = column + widths[index] <= columnLimit;
    if (token.kind == Token::Kind::Open) {
      groups.push_back(
          {std::min(indent + token.indent, deepest), !fits && token.breaks == Breaks::Everywhere});
    } else if (token.kind == Token::Kind::Close) {
      groups.pop_back();
    } else if (token.kind == Token::Kind::Space && (!fits || groups.back().breaksEverywhere)) {
      column = indent = groups.back().indent;
      (out << "\n").indent(indent);
    } else {
      out << token.text;
      column += widthOf(token.text);
    }
  }
}

std::string LineBreaker::flat() const {
  std::string text;
  for (const Token &token : tokens)
    text += token.text;
  return text;
}

void printWrapped(llvm::StringRef text, unsigned indent, llvm::raw_ostream &out) {
  out.indent(indent);
  if (indent + text.size() <= columnLimit) {
    out << text << "\n";
    return;
  }
  LineBreaker lines;
  lines.source(text);
  lines.print(out, indent);
  out << "\n";
}

} // namespace parley
