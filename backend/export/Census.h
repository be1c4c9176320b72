// Which events of a stretch without any choice are the ends of one message.

#pragma once

#include "backend/readable/Levels.h"

namespace parley::exporting {

using outline::Partners;

/// Finds the channels that are empty between stretches, on which half messages pair by their order.
class ChannelCensus {
public:
  explicit ChannelCensus(const Vocabulary &vocabulary) : vocabulary(vocabulary) {}

  /// Must be called for all the stretches of a graph before `findPartners` is for any.
  void count(llvm::ArrayRef<Occurrence> stretch, bool isInPar);
  Partners findPartners(llvm::ArrayRef<Occurrence> stretch) const;

private:
  struct Use {
    size_t stretches = 0;
    bool isInPar = false;
    bool isBalanced = true;

    /// In a `par`, a receive may take the send of another branch.
    bool pairsInPlace() const { return isBalanced && (!isInPar || stretches == 1); }
  };

  const Vocabulary &vocabulary;
  llvm::DenseMap<ChannelId, Use> uses;
};

} // namespace parley::exporting
