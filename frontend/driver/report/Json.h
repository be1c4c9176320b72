// What the reports that are written in JSON share.

#pragma once

#include "llvm/Support/JSON.h"

namespace parley {

using Json = llvm::json::OStream;
using JsonWriter = llvm::function_ref<void(Json &)>;

/// File names and broken input can hold any bytes, but JSON is Unicode.
std::string unicode(llvm::StringRef text);

/// The text of the one value that `write` writes.
std::string toJsonText(JsonWriter write);
/// Writes such a text as a value that lies `depth` arrays and objects deep.
void writeJsonText(llvm::StringRef text, size_t depth, Json &json);
/// Prints one object on standard output.
void printJson(JsonWriter writeMembers);

/// An array of objects. Each becomes text as it is added, while its file is still loaded.
class JsonList {
public:
  void add(JsonWriter writeMembers);
  /// As the member `key` of an object whose members lie at `depth`.
  void write(llvm::StringRef key, size_t depth, Json &json) const;

private:
  std::vector<std::string> entries;
};

} // namespace parley
