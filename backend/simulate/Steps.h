// The steps of a run as letters, and as the lines of a log.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/diagnostics/Witness.h"
#include "ir/model/Vocabulary.h"

namespace parley::simulate {

/// The names, numbers and marks of a line, without backticks, comments and a last semicolon.
llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef line);

/// An event's letter is its index. Any other step, such as "A acquires Log", is known by its words.
class Steps {
public:
  explicit Steps(Vocabulary &vocabulary) : vocabulary(vocabulary) {}

  Vocabulary &vocabulary;

  static bool isEvent(Letter letter) { return letter < firstOther; }
  Letter letterOf(const Step &step);
  /// Gives nothing for a line with no words. Whatever names no event is taken for another step.
  std::optional<Letter> read(llvm::StringRef line);

  Step operator[](Letter letter) const;
  std::string spell(Letter letter) const;
  /// For a line that has the form of an event but names none: what is wrong with it.
  llvm::StringRef flawOf(Letter letter) const;

private:
  static constexpr Letter firstOther = Letter(1) << 30;

  struct Other {
    Step step;
    std::string flaw;
  };
  Letter intern(llvm::ArrayRef<llvm::StringRef> words, Other other);

  llvm::StringMap<Letter> letterByWords;
  std::vector<Other> others;
};

} // namespace parley::simulate
