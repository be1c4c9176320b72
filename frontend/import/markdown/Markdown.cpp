#include "frontend/import/markdown/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"

#include <cmark.h>
#include <cstring>

namespace parley::markdown {
namespace {

/// cmark gives a block's first line and its content, and each line of that ends a line of the file.
CodeBlock readBlock(cmark_node *node, const SourceFile &file) {
  llvm::StringRef whole = file.text;
  auto startOf = [&](size_t line) {
    return line < file.lineStarts.size() ? file.lineStarts[line] : whole.size();
  };
  // Pandoc, Quarto and MyST put braces around the language.
  llvm::StringRef info = llvm::StringRef(cmark_node_get_fence_info(node)).ltrim("{. ");
  size_t line = cmark_node_get_start_line(node);
  CodeBlock block = {.language = info.substr(0, info.find_first_of(" \t{},:")).lower(),
                     .offset = startOf(line)};
  for (llvm::StringRef rest = cmark_node_get_literal(node); !rest.empty(); ++line) {
    llvm::StringRef content;
    std::tie(content, rest) = rest.split('\n');
    llvm::StringRef written = whole.slice(startOf(line), startOf(line + 1));
    size_t length = written.rtrim("\r\n").size();
    size_t margin = length - std::min(length, content.ltrim(" \t").size());
    block.text.append(margin, ' ');
    block.text += written.drop_front(margin);
  }
  return block;
}

/// cmark's memory. To allocate is the only call that cmark makes back, so this is where the budget
/// is polled. Nothing is freed before the end, and so nothing leaks if that throws.
class Arena {
public:
  explicit Arena(const Budget &budget) : budget(budget) { current = this; }
  ~Arena() { current = nullptr; }

  cmark_mem callbacks = {
      .calloc = [](size_t count, size_t size) { return reallocate(nullptr, count * size); },
      .realloc = reallocate,
      .free = [](void *) {}};

private:
  /// Each block is zeroed, and has its size before it.
  static void *reallocate(void *old, size_t size) {
    current->budget.check();
    auto *header = static_cast<size_t *>(
        current->memory.Allocate(sizeof(size_t) + size, llvm::Align::Of<size_t>()));
    *header = size;
    void *block = std::memset(header + 1, 0, size);
    return old ? std::memcpy(block, old, std::min(size, static_cast<size_t *>(old)[-1])) : block;
  }

  static inline thread_local Arena *current = nullptr;
  const Budget &budget;
  llvm::BumpPtrAllocator memory;
};

} // namespace

std::vector<CodeBlock> findCodeBlocks(const SourceFile &file, const Budget &budget) {
  Arena arena(budget);
  cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, &arena.callbacks);
  cmark_parser_feed(parser, file.text.data(), file.text.size());
  cmark_iter *walk = cmark_iter_new(cmark_parser_finish(parser));
  // A heading is copied to every block under it.
  constexpr size_t longestHeading = 200;
  std::vector<CodeBlock> blocks;
  std::string heading;
  bool isInHeading = false;
  while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
    cmark_node *node = cmark_iter_get_node(walk);
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING) {
      isInHeading = cmark_iter_get_event_type(walk) == CMARK_EVENT_ENTER;
      if (isInHeading || heading.size() > longestHeading)
        heading.clear();
    } else if (isInHeading && (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)) {
      heading += cmark_node_get_literal(node);
    } else if (type == CMARK_NODE_CODE_BLOCK && *cmark_node_get_fence_info(node) != '\0') {
      blocks.push_back(readBlock(node, file));
      blocks.back().heading = heading;
    }
  }
  return blocks;
}

} // namespace parley::markdown
