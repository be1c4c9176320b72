#include "ir/support/Text.h"

#include "ir/support/SignalName.h"
#include "ir/support/Spaces.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace parley {
namespace {

/// The letters of the common scripts. The lexer takes more, but backticks are never wrong.
bool isNameCharacter(llvm::UTF32 c) {
  if (c < 0x80)
    return llvm::isAlnum(c) || c == '_';
  bool isAlphabetic = c >= 0xC0 && c <= 0x1FFF && c != 0xD7 && c != 0xF7 && c != 0x37E;
  return isAlphabetic || (c >= 0x3021 && c <= 0xD7FF);
}

bool isCombiningAccent(llvm::UTF32 c) { return c >= 0x300 && c <= 0x36F; }

bool isReservedWord(llvm::StringRef name) {
  return llvm::is_contained({"not", "and", "or", "implies", "iff", "true", "false"}, name);
}

bool isPlainName(llvm::StringRef name) {
  std::wstring characters;
  if (name.empty() || name == "_" || isReservedWord(name) ||
      !llvm::ConvertUTF8toWide(name, characters))
    return false;
  return !llvm::isDigit(name.front()) && !isCombiningAccent(characters.front()) &&
         llvm::all_of(characters, isNameCharacter);
}

bool hasCombiningAccent(llvm::StringRef name) {
  std::wstring characters;
  return llvm::ConvertUTF8toWide(name, characters) && llvm::any_of(characters, isCombiningAccent);
}

/// Says how two names differ, if a screen may not show it.
llvm::StringRef hintAtHiddenDifference(llvm::StringRef name, llvm::StringRef other) {
  if (name.contains(noBreakSpace) != other.contains(noBreakSpace))
    return " Only one of them has a no-break space";
  if (hasCombiningAccent(name) != hasCombiningAccent(other))
    return " Only one of them has an accent as a separate character";
  return "";
}

} // namespace

std::string spellName(llvm::StringRef name) {
  return isPlainName(name) ? name.str() : "`" + name.str() + "`";
}

std::string spellSignalName(llvm::StringRef name) {
  return isReservedWord(name) ? name.str() : spellName(name);
}

std::string toOneLine(llvm::StringRef text) {
  std::string line;
  for (text = trimSpaces(text); !text.empty();) {
    bool isSpace = startsWithSpace(text);
    line += isSpace ? ' ' : text.front();
    text = isSpace ? trimLeadingSpaces(text) : text.drop_front();
  }
  return line;
}

std::string toName(llvm::StringRef text) {
  std::string name = toOneLine(text);
  std::ranges::replace(name, '`', '\'');
  return name;
}

std::string quote(llvm::StringRef text) { return "'" + text.str() + "'"; }

std::string countOf(uint64_t count, llvm::StringRef noun) {
  llvm::StringRef ending = count == 1 ? "" : noun.ends_with("s") ? "es" : "s";
  return std::to_string(count) + " " + noun.str() + ending.str();
}

std::string listOf(llvm::ArrayRef<std::string> items, llvm::StringRef conjunction) {
  constexpr size_t longest = 6;
  if (items.size() <= 1)
    return llvm::join(items, "");
  size_t shown = std::min(items.size(), longest) - 1;
  size_t rest = items.size() - shown;
  std::string last = rest == 1 ? items.back() : std::to_string(rest) + " more";
  return llvm::join(items.take_front(shown), ", ") + " " + conjunction.str() + " " + last;
}

llvm::StringRef closestTo(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates) {
  // To compare two names takes the product of their lengths.
  constexpr size_t longestCompared = 200;
  if (name.size() > longestCompared)
    return {};
  // A third of the letters may be wrong; a swap of two neighbours counts as two edits.
  unsigned allowed = name.size() < 3 ? 0 : (name.size() + 2) / 3;
  // Distances are in bytes, and the two ways to write an accent differ by three.
  allowed += allowed > 0 && !llvm::isASCII(name);
  llvm::StringRef best;
  unsigned bestDistance = allowed + 1;
  for (llvm::StringRef candidate : candidates) {
    unsigned distance = name.edit_distance_insensitive(candidate, true, allowed + 1);
    if (distance < bestDistance ||
        (distance == bestDistance && !best.empty() && candidate < best)) {
      best = candidate;
      bestDistance = distance;
    }
  }
  return best;
}

std::string didYouMean(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> candidates) {
  llvm::StringRef best = closestTo(name, candidates);
  if (best.empty())
    return "";
  return "; did you mean " + quote(best) + "?" + hintAtHiddenDifference(name, best).str();
}

} // namespace parley
