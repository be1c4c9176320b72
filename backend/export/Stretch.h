// A stretch of events without any choice: which of them are the ends of one message, and an order
// in which as many as can be are level arrows.

#pragma once

#include "backend/export/Rows.h"

namespace parley::exporting {

/// For each event of a stretch, the index of its other end, if that is known to be there too.
using Partners = std::vector<std::optional<uint32_t>>;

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

/// Keeps the order of each process, and otherwise that of the text where it can. A message gets two
/// rows only if its partner is unknown, or no arrow can be drawn next.
void appendStretch(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
                   const Vocabulary &vocabulary, std::vector<Row> &rows);

} // namespace parley::exporting
