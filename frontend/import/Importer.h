// What the readers of all foreign formats share: the file, names, and diagnostics.

#pragma once

#include "frontend/import/Tally.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/model/Module.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/StringSet.h"

namespace parley {

/// Readers keep the file's words as slices of its text, so that each word knows its location.
class Importer {
public:
  Importer(const SourceFile &source, Sources &sources, Vocabulary &vocabulary, ImportTally &tally,
           Diagnostics &diagnostics, const Budget &budget)
      : source(source), sources(sources), vocabulary(vocabulary), tally(tally),
        diagnostics(diagnostics), budget(budget), earlierErrors(diagnostics.errorCount()) {}

  /// The file, or the excerpt of it that holds the model.
  const SourceFile &source;
  /// For the files that it includes.
  Sources &sources;
  Vocabulary &vocabulary;
  ImportTally &tally;
  Diagnostics &diagnostics;
  const Budget &budget;

  /// Thrown by `refuse`.
  struct Refused {
    std::string message;
  };
  /// Reports a limit that is passed, and ends the import.
  [[noreturn]] void refuse(Loc loc, const llvm::Twine &message);

  Loc locate(llvm::StringRef slice) const;
  /// Whether this file has drawn an error.
  bool failed() const { return diagnostics.errorCount() > earlierErrors; }
  /// Warns that something was skipped or approximated, once for each wording, unless the import
  /// has failed anyway.
  void approximate(Loc loc, llvm::StringRef message);

  /// Each finds the module's entity of that name, or declares it. If the name is taken by one that
  /// cannot be shared, the import has failed, and the result is only a stand-in. `Worker[1]` and
  /// `Ballot(yes)` are a member of a family and a message with fields, if those are declared.
  ProcessId process(llvm::StringRef name, Loc loc);
  /// The process called `name`, which the file writes as `written`. Warns if two participants that
  /// the format keeps apart thereby become one.
  ProcessId participant(llvm::StringRef written, llvm::StringRef name, Loc loc);
  LabelId message(llvm::StringRef name, Loc loc) { return label(Signal::Kind::Message, name, loc); }
  LabelId action(llvm::StringRef name, Loc loc) { return label(Signal::Kind::Action, name, loc); }

private:
  LabelId label(Signal::Kind kind, llvm::StringRef text, Loc loc);
  void countNewName(Loc loc);
  ProcessId findMember(llvm::StringRef name) const;
  LabelId findValue(Signal::Kind kind, llvm::StringRef name) const;
  void reportClash(Loc loc, const std::string &message, Loc declaration);

  size_t earlierErrors;
  llvm::StringSet<> reported;
  llvm::DenseMap<ProcessId, std::string> firstWritten;
};

} // namespace parley
