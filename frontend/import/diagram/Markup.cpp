#include "frontend/import/diagram/Markup.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

namespace parley {
namespace {

/// Calls `takeMarkup` at each place in the text. Where it returns false, one byte is copied.
template <typename TakeMarkup>
std::string decode(llvm::StringRef text, TakeMarkup takeMarkup) {
  std::string plain;
  while (!text.empty()) {
    llvm::StringRef rest = text;
    if (!llvm::isAlnum(text.front()) && takeMarkup(rest, plain)) {
      text = rest;
    } else {
      plain += text.front();
      text = text.drop_front();
    }
  }
  return plain;
}

bool appendCodePoint(unsigned code, std::string &plain) {
  char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *end = bytes;
  if (code == 0 || !llvm::ConvertCodePointToUTF8(code, end))
    return false;
  plain.append(bytes, end);
  return true;
}

/// What follows the opening of an entity: a number or a name, and a semicolon.
bool takeEntity(llvm::StringRef &text, std::string &plain) {
  llvm::StringRef word = text.take_while(llvm::isAlnum);
  unsigned code = 0;
  if (word.getAsInteger(10, code))
    code = llvm::StringSwitch<unsigned>(word)
               .Case("quot", '"')
               .Case("amp", '&')
               .Case("apos", '\'')
               .Case("lt", '<')
               .Case("gt", '>')
               .Case("num", '#')
               .Case("semi", ';')
               .Case("colon", ':')
               .Case("nbsp", ' ')
               .Default(0);
  text = text.drop_front(word.size());
  return text.consume_front(";") && appendCodePoint(code, plain);
}

/// Other tags stay, as they are likely to be text: `List<int>`.
bool takeStyleTag(llvm::StringRef &text, std::string &plain) {
  static constexpr llvm::StringLiteral styles[] = {
      "b",      "i",    "u",     "s",    "w",    "em",    "sub",    "sup", "del",
      "strong", "font", "color", "size", "back", "plain", "strike", "br"};
  if (!text.consume_front("<"))
    return false;
  text.consume_front("/");
  llvm::StringRef tag = text.take_while(llvm::isAlnum);
  // One capital letter is more likely a type: `List<B>`.
  if (!llvm::is_contained(styles, tag.size() > 1 ? tag.lower() : tag.str()))
    return false;
  text = text.drop_front(tag.size());
  if (text.empty() || !llvm::StringRef(">: /").contains(text.front()))
    return false;
  text = text.substr(text.find_first_of("<>"));
  if (tag.equals_insensitive("br"))
    plain += ' ';
  return text.consume_front(">");
}

bool takePlantUmlMarkup(llvm::StringRef &text, std::string &plain) {
  if (text.consume_front("&#"))
    return takeEntity(text, plain);
  if (unsigned code = 0; text.consume_front("<U+"))
    return !text.consumeInteger(16, code) && text.consume_front(">") &&
           appendCodePoint(code, plain);
  llvm::StringRef second = text.substr(1, 1);
  bool isEscape = (text.front() == '~' && llvm::StringRef("*/\"_-~<[]#=.\\").contains(second)) ||
                  text.starts_with("\\\\");
  bool isBreak = text.front() == '\\' && llvm::StringRef("nrlt").contains(second);
  if (second.empty() || (!isEscape && !isBreak))
    return takeStyleTag(text, plain);
  plain += isBreak ? ' ' : second.front();
  text = text.drop_front(2);
  return true;
}

} // namespace

std::string decodeMermaid(llvm::StringRef text) {
  text = text.trim();
  for (llvm::StringRef hint : {"wrap:", ":wrap:", "nowrap:", ":nowrap:"})
    if (text.consume_front(hint))
      break;
  return decode(text, [](llvm::StringRef &rest, std::string &plain) {
    return rest.consume_front("#") ? takeEntity(rest, plain) : takeStyleTag(rest, plain);
  });
}

std::string decodePlantUml(llvm::StringRef text) { return decode(text, takePlantUmlMarkup); }

std::string decodeMscgen(llvm::StringRef text) {
  if (text.consume_front("\""))
    text = text.drop_back();
  return decode(text, [](llvm::StringRef &rest, std::string &plain) {
    bool isQuote = rest.consume_front("\\\"");
    if (!isQuote && !rest.consume_front("\\n"))
      return false;
    plain += isQuote ? '"' : ' ';
    return true;
  });
}

} // namespace parley
