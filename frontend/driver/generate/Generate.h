// `parley --generate`: the man page and the shells' completions, written from the definition of the
// command line so that they cannot fall behind it.

#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace parley {

struct OptionInfo {
  /// Such as `-o` and `--output`. A positional argument has only its title.
  std::vector<std::string> names;
  /// What its value is called, if it has one.
  std::string value;
  std::string description;
  bool isRequired = false;
  /// The words that its value can be. If there are none, files are offered.
  std::vector<std::string> choices;

  bool operator==(const OptionInfo &) const = default;
  bool isPositional() const { return names.front().front() != '-'; }
};

struct CommandInfo {
  std::string name;
  std::string description;
  std::vector<OptionInfo> options;
};

std::string generateManPage(llvm::ArrayRef<CommandInfo> commands);
std::string generateBashCompletion(llvm::ArrayRef<CommandInfo> commands);
std::string generateZshCompletion(llvm::ArrayRef<CommandInfo> commands);
std::string generateFishCompletion(llvm::ArrayRef<CommandInfo> commands);

} // namespace parley
