// What the names of a Z.120 file stand for.

#pragma once

#include "llvm/ADT/StringMap.h"

#include <string>

namespace parley::z120 {

/// The standard has no way to write a name such as `Worker[1]`, so an export of ours begins with
/// notes such as `/* parley: Worker_1 means "Worker[1]" */`, with the text in JSON.
class Glossary {
public:
  explicit Glossary(llvm::StringRef text);

  /// The name of the process or message that is written so.
  std::string meaningOf(llvm::StringRef written) const;

private:
  llvm::StringMap<std::string> meanings;
};

} // namespace parley::z120
