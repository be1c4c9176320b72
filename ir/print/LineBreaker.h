// Breaks text into lines of at most 100 columns, where it has places to break (Oppen,
// "Prettyprinting").

#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace parley {

class LineBreaker {
public:
  /// What a group does if it does not fit on its line.
  enum class Breaks : bool { WhereNeeded, Everywhere };

  LineBreaker &operator<<(llvm::StringRef text);
  /// A space, or a new line.
  void space();
  /// The group's new lines are `indent` deeper than the line that it begins on.
  void open(Breaks breaks, unsigned indent = 2);
  void close();
  /// Adds source text with a group for each pair of brackets. A class breaks only at its commas.
  void source(llvm::StringRef text);

  /// The line so far must be `indent` spaces.
  void print(llvm::raw_ostream &out, unsigned indent) const;
  std::string flat() const;

private:
  struct Token {
    enum class Kind : uint8_t { Text, Space, Open, Close };
    Kind kind;
    Breaks breaks = Breaks::WhereNeeded;
    unsigned indent = 0;
    std::string text;
  };
  std::vector<size_t> measure() const;

  std::vector<Token> tokens;
};

/// Prints one statement or declaration, indented and with its line's end.
void printWrapped(llvm::StringRef text, unsigned indent, llvm::raw_ostream &out);

} // namespace parley
