// Puts off a thread's choice among the values of a message until the message is received.
//
// A thread that can send several messages, and comes to the same state whichever it sends, instead
// sends one *bundle* of them all. Its receiver then picks one. The messages must differ only in
// fields that no receive asks about, so whether a thread waits never depends on which it is. Every
// thread then passes through the same states as before, but what is in transit has far fewer
// values.

#pragma once

#include "passes/system/Tables.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>
#include <map>

namespace parley {

/// A move whose message, if it is a send, has no number yet.
struct DraftMove {
  LocalMove move;
  Message message;
};

class Bundler {
public:
  Bundler(const System &system, const Vocabulary &vocabulary);

  /// Joins sends among the moves of one state. A bundle takes the place of its first send.
  void bundle(llvm::SmallVectorImpl<DraftMove> &drafts);

private:
  using Group = llvm::SmallVector<size_t, 1>;
  std::vector<Group> groupAlike(llvm::ArrayRef<DraftMove> drafts) const;
  bool admit(const DraftMove &send, llvm::ArrayRef<LabelId> labels);

  const Vocabulary &vocabulary;
  /// The fields that some receive compares with a value.
  llvm::DenseSet<std::pair<SignalId, uint32_t>> compared;
  /// By channel, tag and label: the labels of the bundle that it is in.
  std::map<std::tuple<uint32_t, int32_t, LabelId>, const std::vector<LabelId> *> bundleOf;
  std::deque<std::vector<LabelId>> bundles;
};

} // namespace parley
