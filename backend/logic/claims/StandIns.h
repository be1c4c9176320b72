// Letters that claims cannot tell apart share their moves. A formula may name as many classes as
// the model has letters, but each part of it names few, and so needs few moves of its own.

#pragma once

#include "backend/logic/claims/Claims.h"

#include "llvm/ADT/SmallBitVector.h"

namespace parley::logic {

class StandIns {
public:
  /// The claims of the first state must all be there.
  explicit StandIns(const Claims &claims);

  /// A letter that does to the state what this one does.
  Letter of(Letter letter, Bdd state);

private:
  struct Likeness {
    /// The first letter that no claim can tell from this one.
    Letter twin;
    /// The first that only classes can tell from it, and the indexes of those beat sets.
    Letter cousin;
    llvm::SmallVector<uint32_t, 2> differences;
  };

  /// By beat set. Valid until the next call.
  const llvm::SmallBitVector &classesIn(Bdd state);

  const Claims &claims;
  /// By letter.
  std::vector<Likeness> likenesses;
  llvm::DenseMap<Bdd, llvm::SmallBitVector> classes;
};

} // namespace parley::logic
