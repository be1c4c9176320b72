// A graph as the rows of a diagram that is written from top to bottom.

#pragma once

#include "backend/export/Exporter.h"
#include "backend/readable/Outline.h"

namespace parley::exporting {

struct Row {
  enum class Kind : uint8_t {
    /// A message that arrives in the row in which it leaves, or an action.
    Arrow,
    /// The two ends of any other message.
    Departure,
    Arrival,
    /// The edges of a frame, and the line between two of its operands.
    Open,
    Divide,
    Close,
  };
  Kind kind;
  Loc loc;
  /// An action, the send of an arrow or departure, or the receive of an arrival.
  Event event = {};
  /// Of a departure: how many rows further down it arrives, or 0 if that is in another frame.
  size_t drop = 0;
  /// A `Graph` is only drawn: its operands are its nodes, and the captions tell of the edges.
  outline::Statement::Kind frame = {};
  std::string caption;

  ProcessId target() const { return event.isAction() ? event.process : event.peer; }
  /// `alt`, `opt`, `loop` or `par`; for a graph, `alt` too.
  llvm::StringRef keyword() const;
};

/// With as few messages in two rows as can be found. Warns if the graph does not nest.
std::vector<Row> layOutRows(Exporter &exporter);

/// For a format whose arrows are level, and which is to draw a departure as an arrow and an arrival
/// as a note. Warns of those too.
std::vector<Row> layOutLevelRows(Exporter &exporter);

/// The text of the note for an arrival.
std::string describeArrival(const Row &row, const Exporter &exporter);

} // namespace parley::exporting
