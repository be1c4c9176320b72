// Lets the copies that `choice for` makes of a send go on at one place, where the code after them
// is the same. A thread then comes to one state whichever value it sends, as Bundles.h needs.

#pragma once

#include "ir/system/Positions.h"

namespace parley {

class SharedTails {
public:
  /// `original` must outlive it.
  SharedTails(const System &original, const Budget &budget);

  /// It has the runs of the original, through the same statements.
  const System &system() const { return changed ? *changed : original; }
  bool sharesAny() const { return changed.has_value(); }
  /// Whether the stacks differ only in which copy of the code they are in.
  bool areAlike(const Stack &left, const Stack &right) const;

private:
  void findTwins(BodyId id, const Budget &budget);
  PointId twinOf(BodyId body, PointId point) const;

  const System &original;
  std::optional<System> changed;
  /// The last copy of each point that is not the last itself.
  llvm::DenseMap<std::pair<BodyId, PointId>, PointId> twins;
};

} // namespace parley
