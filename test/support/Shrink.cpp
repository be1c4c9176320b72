#include "test/support/Shrink.h"

#include "test/support/Syntax.h"

#include <utility>

namespace parley::test {
namespace {

/// What could stand in the statement's place, the smallest first.
std::vector<Block> replacementsFor(const Statement &statement) {
  std::vector<Block> replacements = {Block()};
  for (const Clause &clause : statement)
    if (clause.block && !clause.block->empty())
      replacements.push_back(*clause.block);
  for (size_t index = 0; statement.size() > 1 && index < statement.size(); ++index) {
    Statement fewer = statement;
    fewer.erase(fewer.begin() + ptrdiff_t(index));
    fewer.front().head = statement.front().head;
    replacements.push_back({fewer});
  }
  return replacements;
}

struct Shrinker {
  Block file;
  llvm::function_ref<bool(const std::string &)> stillFails;

  bool replace(Block &block, size_t index) const {
    for (const Block &replacement : replacementsFor(block[index])) {
      Block before = block;
      block.insert(block.erase(block.begin() + ptrdiff_t(index)), replacement.begin(),
                   replacement.end());
      if (stillFails(textOf(file)))
        return true;
      block = std::move(before);
    }
    return false;
  }

  /// Goes backwards, as a name is mostly used after its declaration. Gives whether anything went.
  bool sweep(Block &block) const {
    bool changed = false;
    for (size_t index = block.size(); index-- > 0;) {
      if (replace(block, index)) {
        changed = true;
        continue;
      }
      for (Clause &clause : block[index])
        changed |= clause.block && sweep(*clause.block);
    }
    return changed;
  }
};

} // namespace

std::string shrink(llvm::StringRef text, llvm::function_ref<bool(const std::string &)> stillFails) {
  Shrinker shrinker = {readBlock(text), stillFails};
  while (shrinker.sweep(shrinker.file)) {
  }
  return textOf(shrinker.file);
}

} // namespace parley::test
