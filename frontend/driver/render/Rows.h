// What a witness's sequence diagram says, row by row, before it is laid out.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/model/Vocabulary.h"
#include "ir/source/Sources.h"

namespace parley {

/// All of its text is visible.
struct Row {
  enum class Kind : uint8_t {
    /// A send with its receive.
    Arrow,
    /// A send that is received further down, or after the witness ends.
    Departure,
    /// A receive of a message that was sent further up.
    Arrival,
    /// A send that is never received.
    Unreceived,
    /// An action, or another step of one thread.
    Local,
    /// A step of no thread.
    Plain,
    /// Words across the diagram, about the rows around it.
    Divider,
  };

  Kind kind;
  std::string label;
  /// The columns of the sender and the receiver. A local step has only `from`.
  size_t from = 0;
  size_t to = 0;
  /// Such as "commit.parley:39".
  std::string place;
  std::string remark;
  /// The indexes of the witness's steps that it shows.
  llvm::SmallVector<size_t, 2> steps;

  bool isMessage() const { return kind < Kind::Local; }
};

struct Rows {
  /// The heading of each column: the processes as they were declared, then the other threads.
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

/// Whether the run of such a diagnostic is over, rather than a beginning or one schedule of many.
bool runIsOver(Code code);

/// Past `mostRows`, leaves out the middle, apart from steps with a remark. `runIsOver` says that
/// only the scenario and the run's end matter, and that a message left in a channel stays there.
Rows listRows(const Witness &witness, bool runIsOver, const Vocabulary &vocabulary,
              const Sources &sources, size_t mostRows = 60);

} // namespace parley
