// What a sequence diagram says, from top to bottom, before it is laid out.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace parley::draw {

struct Item {
  enum class Kind : uint8_t {
    /// A send with its receive, on one level.
    Arrow,
    /// The ends of a message that are on different levels, or of which only one is drawn.
    Send,
    Receive,
    /// A send that is never received.
    Lost,
    Action,
    /// Words across the diagram, or across the frame that they are in.
    Note,
    /// Begins a frame, with `label` in its corner.
    Open,
    /// Begins a further part of the frame. It may have a label.
    Operand,
    Close,
  };

  Kind kind;
  std::string label;
  /// The lifelines of the sender and the receiver. An action has only `from`.
  uint32_t from = 0;
  uint32_t to = 0;
  /// Of a `Send` or `Receive`: the item of its other end.
  std::optional<uint32_t> partner;
  /// Stands out below the label.
  std::string remark;

  bool isMessage() const { return kind < Kind::Action; }
  /// The lifeline that the label stands next to, and the one at the message's other end.
  uint32_t own() const { return kind == Kind::Receive ? to : from; }
  uint32_t peer() const { return kind == Kind::Receive ? from : to; }
};

/// Z.120's general ordering of two items on one lifeline.
struct Ordering {
  uint32_t lifeline;
  uint32_t before;
  uint32_t after;
};

struct Sequence {
  std::string title;
  std::vector<std::string> lifelines;
  std::vector<Item> items;
  std::vector<Ordering> orderings;
};

} // namespace parley::draw
