#include "frontend/driver/report/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

constexpr unsigned jsonIndentation = 2;

} // namespace

std::string unicode(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

std::string toJsonText(JsonWriter write) {
  std::string text;
  llvm::raw_string_ostream out(text);
  Json json(out, jsonIndentation);
  write(json);
  return text;
}

void writeJsonText(llvm::StringRef text, size_t depth, Json &json) {
  std::string lineBreak = "\n" + std::string(depth * jsonIndentation, ' ');
  json.rawValue(
      [&](llvm::raw_ostream &out) { llvm::interleave(llvm::split(text, '\n'), out, lineBreak); });
}

void printJson(JsonWriter writeMembers) {
  Json json(llvm::outs(), jsonIndentation);
  json.object([&] { writeMembers(json); });
  llvm::outs() << "\n";
}

void JsonList::add(JsonWriter writeMembers) {
  entries.push_back(toJsonText([&](Json &json) { json.object([&] { writeMembers(json); }); }));
}

void JsonList::write(llvm::StringRef key, size_t depth, Json &json) const {
  json.attributeArray(key, [&] {
    for (const std::string &entry : entries)
      writeJsonText(entry, depth + 1, json);
  });
}

} // namespace parley
