// What can happen in an automaton of schedules between a send and the next receive on its channel.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/BitVector.h"

namespace parley::outline {

/// Both questions are answered with no at a state that is not between the two.
class Transit {
public:
  Transit(const Nfa &schedules, const Vocabulary &vocabulary, Budget &budget);

  /// Whether on every path the receiver's next event is a receive on the channel.
  bool isReceivedNext(State state, ChannelId channel) const {
    return holds(receivedNext, state, channel);
  }
  /// Whether the state is on a cycle on which the sender is busy and the channel is not read.
  bool outlastsLoop(State state, ChannelId channel) const { return holds(looping, state, channel); }

private:
  bool holds(const llvm::BitVector &property, State state, ChannelId channel) const {
    auto found = places.find({state, channel});
    return found != places.end() && property[found->second];
  }

  llvm::DenseMap<std::pair<State, ChannelId>, uint32_t> places;
  llvm::BitVector receivedNext;
  llvm::BitVector looping;
};

} // namespace parley::outline
