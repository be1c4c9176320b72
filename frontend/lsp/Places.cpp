#include "frontend/lsp/Places.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"

namespace parley::lsp {
namespace {

/// The code units of the character that begins with this byte.
int unitsFrom(unsigned char byte) { return (byte & 0xC0) == 0x80 ? 0 : byte >= 0xF0 ? 2 : 1; }

bool endsLine(char c) { return c == '\n' || c == '\r'; }

} // namespace

size_t offsetAt(llvm::StringRef text, Position position) {
  llvm::StringRef rest = text;
  for (int line = 0; line < position.line && !rest.empty(); ++line) {
    rest = rest.drop_until(endsLine);
    rest.consume_front("\r");
    rest.consume_front("\n");
  }
  int units = 0;
  while (!rest.empty() && !endsLine(rest.front())) {
    units += unitsFrom(rest.front());
    if (units > position.character)
      break;
    rest = rest.substr(llvm::getNumBytesForUTF8(rest.front()));
  }
  return text.size() - rest.size();
}

const Places::Description &Places::describe(const SourceFile &file) const {
  auto [known, isNew] = descriptions.try_emplace(&file);
  if (isNew) {
    std::string path = canonicalPath(file.name);
    const Buffer *buffer = files.find(path);
    known->second = {path, files.uriOf(path), buffer && buffer->text.starts_with("\xEF\xBB\xBF")};
  }
  return known->second;
}

Position Places::positionOf(uint32_t address) const {
  const SourceFile &file = sources.fileOf({address, address});
  auto line = std::prev(llvm::upper_bound(file.lineStarts, address - file.base));
  uint32_t lineStart = file.base + *line;
  if (lastAddress < lineStart || lastAddress > address) {
    lastAddress = lineStart;
    lastCharacter = *line == 0 && describe(file).hasMark;
  }
  for (char byte : sources.text({lastAddress, address}))
    lastCharacter += unitsFrom(byte);
  lastAddress = address;
  return {int(line - file.lineStarts.begin()), lastCharacter};
}

std::optional<json::Value> Places::locationOf(Loc loc) const {
  if (!loc || uriOf(sources.fileOf(loc)).empty())
    return std::nullopt;
  return json::Value(json::Object{{"uri", uriOf(sources.fileOf(loc))}, {"range", rangeOf(loc)}});
}

uint32_t Places::addressOf(const SourceFile &file, Position position) const {
  if (position.line == 0 && position.character > 0 && describe(file).hasMark)
    --position.character;
  return file.base + offsetAt(file.text, position);
}

std::string Places::spell(Loc loc) const {
  TextPosition position = sources.position(loc);
  return (llvm::sys::path::filename(position.file->name) + ":" + llvm::Twine(position.line)).str();
}

} // namespace parley::lsp
