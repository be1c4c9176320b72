// Marks the two ends of each link on a word of a `Lockstep`, such that the views can still be
// woven with every link arriving before the next one leaves.
//
// That needs the added order to close no causal cycle. If the links' cycle has the fewest room
// links, the start of a link is causally before the end of another only along message links in a
// row, since anything else would be a short cut. Forbidding all else rules out causal cycles too.

#pragma once

#include "backend/products/bounds/Crossing.h"
#include "passes/graph/Knowledge.h"

namespace parley::products {

/// How far one link has been marked.
struct LinkMarks {
  enum class Stage : uint8_t { Unmarked, AwaitsTo, AwaitsFrom, Done };
  Stage stage = Stage::Unmarked;
  /// While one end is marked: the channel, and how many events on it come before the other end.
  ChannelId channel;
  uint32_t due = 0;
  /// The lanes and messages that are after a start which must not precede this link's end.
  Knowledge tooLate;

  bool hasFrom() const { return stage == Stage::AwaitsTo || stage == Stage::Done; }
  bool hasTo() const { return stage == Stage::AwaitsFrom || stage == Stage::Done; }
};
using Marks = llvm::SmallVector<LinkMarks, 3>;

bool areDone(const Marks &marks);
/// For marks with the same stages and channels: whether every word that completes `other` also
/// completes `marks`.
bool areAsGood(const Marks &marks, const Marks &other);

class Marker {
public:
  /// `links` is a cycle, or a stretch of one. Each room link gets at least the
  /// `load`, which is 2 or more. Without a load, it may end at any send after its receive.
  Marker(llvm::ArrayRef<Link> links, std::optional<uint32_t> load, const Lockstep &lockstep);

  Marks initial() const { return Marks(links.size()); }
  /// Calls `take` for each way to read a letter of the lockstep.
  void step(const Marks &before, Letter letter, llvm::function_ref<void(Marks &)> take) const;
  /// Whether the letter is a send that adds to the load of a room link.
  bool addsLoad(const Marks &marks, size_t link, Letter letter) const;

  /// Completes the path, after each move of which `marksAfter` gives the marks.
  Crossing crossingOf(Path path, llvm::function_ref<Marks(size_t)> marksAfter) const;

private:
  struct Lanes {
    ProcessId from;
    ProcessId to;
  };

  bool isAlive(const Marks &marks) const;
  bool advance(Marks &marks, const Beat &beat) const;
  void markFrom(Marks &marks, size_t link, const Beat &beat) const;
  std::optional<Marks> withChosenMark(const Marks &marks, size_t link, Letter letter) const;

  llvm::ArrayRef<Link> links;
  std::optional<uint32_t> load;
  const Lockstep &lockstep;
  llvm::SmallVector<Lanes> lanes;
};

} // namespace parley::products
