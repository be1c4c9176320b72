// Diagnostics as data. Anything may report one; only the driver prints them.

#pragma once

#include "ir/diagnostics/Witness.h"
#include "ir/source/Loc.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace parley {

enum class Code : uint8_t {
#define DIAGNOSTIC(enumerator, code, level, explanation) enumerator,
#include "ir/diagnostics/Codes.def"
};

enum class Level : uint8_t {
  /// The input cannot be used: exit status 2.
  InputError,
  /// The model is wrong: exit status 1.
  ModelError,
  Warning,
  /// A warning that `-Wall` turns on.
  ExtraWarning,
};

struct CodeInfo {
  Code code;
  llvm::StringLiteral name;
  Level level;
  llvm::StringLiteral explanation;
};

llvm::ArrayRef<CodeInfo> allCodes();
const CodeInfo &infoOf(Code code);
std::optional<Code> findCode(llvm::StringRef name);
std::vector<llvm::StringRef> codeNames();

struct Note {
  /// May be nowhere.
  Loc loc;
  std::string message;
};

struct Diagnostic {
  Code code;
  Loc loc;
  /// Starts in lower case and has no full stop, as in Clang.
  std::string message;
  std::vector<Note> notes;
  std::optional<Witness> witness;
  /// Further places, such as the references that led here, where `@allow` silences it.
  std::vector<Loc> context;
  Level level = infoOf(code).level;
  /// Source text that most likely belongs in place of `loc`, for an editor to offer. May be empty.
  std::string replacement;
  /// What an unknown name was wanted as, such as "process". May be empty.
  std::string missingKind;

  Diagnostic &note(Loc where, const llvm::Twine &text) {
    notes.push_back({where, text.str()});
    return *this;
  }
  /// If `written` may be a slip for a candidate, asks "did you mean" and makes it the replacement.
  Diagnostic &suggestWord(llvm::StringRef written, llvm::ArrayRef<llvm::StringRef> candidates);
  /// The same for a name, which may need backticks.
  Diagnostic &suggestName(llvm::StringRef written, llvm::ArrayRef<llvm::StringRef> candidates);
  bool isError() const { return level == Level::InputError || level == Level::ModelError; }
};

class Diagnostics {
public:
  /// The result is there to add notes to, and stays valid.
  Diagnostic &report(Code code, Loc loc, const llvm::Twine &message) {
    return add({code, loc, message.str()});
  }
  Diagnostic &add(Diagnostic diagnostic);
  /// Counts an error that is not worth showing, as it only follows from one that was reported.
  void noteFollowOnError() { ++errors; }

  /// Counts every error reported so far, so a caller can tell whether its own work added one.
  size_t errorCount() const { return errors; }
  /// Hands over what was reported since the last call, without repeats: unrolling meets the same
  /// faulty statement many times.
  std::vector<Diagnostic> take();

private:
  std::deque<Diagnostic> pending;
  size_t errors = 0;
};

} // namespace parley
