#include "test/support/Syntax.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::test {
namespace {

llvm::StringRef firstWordOf(llvm::StringRef text) {
  return text.take_while([](char letter) { return llvm::isAlnum(letter) || letter == '_'; });
}

/// Up to and with the closing brace, or to the end.
Block consumeBlock(llvm::StringRef &text) {
  Block block;
  for (text = text.ltrim(); !text.empty() && !text.consume_front("}"); text = text.ltrim()) {
    llvm::StringRef word = firstWordOf(text);
    if (block.empty() || (word != "or" && word != "and" && word != "else"))
      block.emplace_back();
    bool isLabel = text.substr(word.size()).starts_with(":");
    llvm::StringRef head = text.substr(0, isLabel ? word.size() : text.find_first_of(";{"));
    text = text.substr(head.size());
    if (text.consume_front("{")) {
      block.back().push_back({head.trim().str(), consumeBlock(text)});
    } else {
      block.back().push_back({(head + text.take_front()).str()});
      text = text.substr(1);
    }
  }
  return block;
}

std::string indentedText(const Block &block, const std::string &margin) {
  std::string text;
  for (const Statement &statement : block) {
    llvm::ListSeparator space(" ");
    text += margin;
    for (const Clause &clause : statement) {
      text.append(llvm::StringRef(space)).append(clause.head);
      if (clause.block && clause.block->empty())
        text += " { }";
      else if (clause.block)
        text += " {\n" + indentedText(*clause.block, margin + "  ") + margin + "}";
    }
    text += "\n";
  }
  return text;
}

} // namespace

Block readBlock(llvm::StringRef text) { return consumeBlock(text); }

std::string textOf(const Block &block) { return indentedText(block, ""); }

} // namespace parley::test
