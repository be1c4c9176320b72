#include "frontend/import/markdown/Markdown.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemAlloc.h"

#include <cmark.h>
#include <memory>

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

std::unique_ptr<cmark_node, decltype(&cmark_node_free)> parseDocument(llvm::StringRef text) {
  // cmark's own allocator ends the process if there is no more memory.
  static cmark_mem allocator = {llvm::safe_calloc, llvm::safe_realloc, std::free};
  cmark_parser *parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, &allocator);
  cmark_parser_feed(parser, text.data(), text.size());
  cmark_node *document = cmark_parser_finish(parser);
  cmark_parser_free(parser);
  return {document, cmark_node_free};
}

} // namespace

std::vector<CodeBlock> findCodeBlocks(const SourceFile &file) {
  auto document = parseDocument(file.text);
  std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document.get()),
                                                               cmark_iter_free);
  // A heading is copied to every block under it.
  constexpr size_t longestHeading = 200;
  std::vector<CodeBlock> blocks;
  std::string heading;
  bool isInHeading = false;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node *node = cmark_iter_get_node(walk.get());
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING) {
      isInHeading = cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER;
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
