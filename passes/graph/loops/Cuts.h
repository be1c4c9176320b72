// Global cooperativeness (Genest, Kuske and Muscholl, "A Kleene theorem and model checking
// algorithms for existentially bounded communicating automata", definition 3.3), and divergence.
//
// Both fail exactly when the processes can be cut into a near and a far side that some closed walk
// keeps apart. There are fewer cuts than walks, and given a cut, the walk is easy to find.

#pragma once

#include "ir/support/Budget.h"
#include "passes/graph/loops/Loops.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

enum class CutKind : uint8_t {
  /// Both sides have events, and no message crosses: the walk is not cooperative.
  Silent,
  /// Messages cross from near to far and none comes back: the near side can run away.
  OneWay,
};

struct SplitWalk {
  /// Nodes; the last leads back to the first.
  std::vector<uint32_t> walk;
  /// Of the processes in the loop, those on the far side.
  llvm::DenseSet<ProcessId> far;
  /// In place of a cut: a channel that fills up, as the walk sends more on it than it receives.
  ChannelId surplus;
};

std::optional<SplitWalk> findSplitWalk(const Loop &loop, CutKind kind, Budget &budget);

/// One cut of one loop.
class Cut {
public:
  /// `far` has a bit for each process of the loop.
  Cut(const Loop &loop, CutKind kind, llvm::BitVector far);

  /// The blocks that no message rules out, the edges among them, and their components.
  llvm::BitVector allowed;
  Digraph edges;
  Components components;

  std::optional<SplitWalk> findWalk() const;

private:
  bool hasEventsOn(bool farSide, uint32_t block) const;
  SplitWalk walkThrough(uint32_t first, uint32_t second) const;

  const Loop &loop;
  CutKind kind;
  llvm::BitVector far;
};

} // namespace parley
