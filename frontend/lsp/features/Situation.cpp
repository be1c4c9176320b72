#include "frontend/lsp/features/Situation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace parley::lsp {
namespace {

Inside blockAfter(Inside outer, llvm::StringRef lead) {
  if (outer == Inside::Graph)
    return Inside::Chart;
  if (outer == Inside::System)
    return Inside::Code;
  if (outer != Inside::File)
    return outer;
  return llvm::StringSwitch<Inside>(lead)
      .Case("enum", Inside::Enum)
      .Case("chart", Inside::Chart)
      .Case("graph", Inside::Graph)
      .Case("system", Inside::System)
      .Case("automaton", Inside::Automaton)
      .Cases({"line", "ring"}, Inside::Network)
      .Default(Inside::Code);
}

/// `gap` has only space and comments, and ends at the cursor.
bool endsInComment(llvm::StringRef gap) {
  while (!(gap = gap.ltrim()).empty()) {
    size_t end = gap.starts_with("/*") ? gap.find("*/", 2) : gap.find_first_of("\r\n");
    if (end == llvm::StringRef::npos)
      return gap.starts_with("/");
    gap = gap.drop_front(gap.starts_with("/*") ? end + 2 : end);
  }
  return false;
}

/// Finds the block at the end of `words`, and what is wanted there.
void followBlocks(Words words, Situation &situation) {
  std::vector<std::pair<Inside, uint32_t>> open = {{Inside::File, 0}};
  size_t first = 0;
  for (size_t index = 0; index < words.size(); ++index) {
    const Word &word = words[index];
    bool isLabel = word.text == ":" && index == first + 1 && open.back().first == Inside::Code;
    if (word.text == "{") {
      open.emplace_back(blockAfter(open.back().first, words[first].text), word.loc.begin);
    } else if (word.text == "}" && open.size() > 1) {
      Loc closed = {open.back().second, word.loc.end};
      open.pop_back();
      while (!situation.closedBlocks.empty() && closed.contains(situation.closedBlocks.back()))
        situation.closedBlocks.pop_back();
      situation.closedBlocks.push_back(closed);
    } else if (word.text != ";" && !word.text.starts_with("@") && !isLabel) {
      continue;
    }
    first = index + 1;
  }
  situation.wanted = wantedAfter(words.drop_front(first), open.back().first);
}

} // namespace

Situation situationAt(const SourceFile &file, uint32_t cursor) {
  llvm::StringRef before = llvm::StringRef(file.text).take_front(cursor - file.base);
  Situation situation = {.typed = {cursor, cursor}};
  llvm::StringRef code = before.rtrim("abcdefghijklmnopqrstuvwxyz-");
  if (code.rtrim("abcdefghijklmnopqrstuvwxyz-, ").ends_with("@allow(")) {
    situation.typed.begin = file.base + code.size();
    situation.wanted.codes = true;
    return situation;
  }

  std::vector<Word> all = wordsOf(file);
  Words words = Words(all).take_while([&](const Word &word) { return word.loc.begin < cursor; });
  const Word *last = words.empty() ? nullptr : &words.back();
  if (last && last->loc.end >= cursor) {
    if (last->text.starts_with("\"") || last->text.starts_with("/*") ||
        llvm::isDigit(last->text[0]))
      return situation;
    if (last->mayBeName() || last->text.starts_with("`")) {
      // An editor may have added the closing backtick.
      situation.typed = {last->loc.begin, last->text.ends_with("`") ? last->loc.end : cursor};
      words = words.drop_back();
    }
  } else if (endsInComment(before.drop_front(last ? last->loc.end - file.base : 0))) {
    return situation;
  }
  followBlocks(words, situation);
  return situation;
}

} // namespace parley::lsp
