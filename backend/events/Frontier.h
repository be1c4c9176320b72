// The events on a path that later events can still be joined to, and the order among them. This is
// all that the rest of a covering graph depends on, and it has finitely many shapes.

#pragma once

#include "backend/events/Grammar.h"

#include <deque>
#include <map>

namespace parley::events {

class Frontier {
public:
  /// Adds a vertex to `rule`, with its edges. Gives whether it comes after no vertex from
  /// `firstOfNode` on.
  bool add(Vertex vertex, const Event &event, uint32_t firstOfNode, Production &rule);
  /// A choice has been made by the events from `firstOfNode` on, which all that follows inherits
  /// its conflicts from.
  void choose(uint32_t firstOfNode);
  /// A round of a loop has passed by the vertices below `count`.
  void leaveBehind(uint32_t count);
  void forgetProcessesBut(llvm::function_ref<bool(ProcessId)> isWanted);

  /// Numbers the vertices from 0 in an order that depends only on the shape, and gives their old
  /// numbers.
  std::vector<uint32_t> renumber();
  /// These two are for a frontier that has been renumbered.
  void encode(std::vector<uint32_t> &words) const;
  std::vector<bool> farVertices() const;

private:
  struct Point {
    /// The vertices of the frontier that come before it, in rising order, and perhaps others.
    std::vector<uint32_t> below;
    /// Whether it has the conflicts of the latest choice.
    bool inherits = true;
    bool isFar = false;
    /// How often it is named as a last event, a send or the anchor.
    unsigned uses = 0;
  };

  uint32_t hold(uint32_t vertex);
  void release(uint32_t vertex);

  std::map<uint32_t, Point> points;
  std::map<ProcessId, uint32_t> lastEvents;
  /// Of the channels that are not empty.
  std::map<ChannelId, std::deque<uint32_t>> sends;
  /// A first event of the latest choice.
  std::optional<uint32_t> anchor;
};

} // namespace parley::events
