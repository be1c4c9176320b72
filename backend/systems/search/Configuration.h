// One state, unpacked, with the moves that each thread can make in it. This is where the rules
// for channels, locks, shared variables and joins are.

#pragma once

#include "backend/systems/search/Plan.h"

namespace parley {

/// What a packed state says about a thread.
struct ThreadSlot {
  static constexpr uint32_t noParent = UINT32_MAX;

  uint32_t table = 0;
  LocalId local = 0;
  /// A process has none, nor has a thread whose parent is no longer listed.
  uint32_t parent = noParent;
  uint32_t handle = LocalMove::noHandle;
};

class Configuration {
public:
  struct Thread : ThreadSlot {
    const LocalState *state = nullptr;
    uint32_t firstMove = 0;
    uint32_t lastMove = 0;
    /// Of its `Shared` moves as they are resolved, those that have to wait included.
    Footprint sharedUses;
    /// A limit holds up one of its moves.
    bool isHeldUp = false;
    /// It has a blocked stance. Set only if the plan asks for stances.
    bool canBeBlocked = false;

    bool canMove() const { return firstMove != lastMove; }
  };
  using ThreadList = llvm::SmallVector<uint32_t, 4>;

  explicit Configuration(Space &space) : space(space) {}

  Space &space;
  /// The processes come first.
  std::vector<Thread> threads;
  LimitsMet met;
  bool hasFailed = false;
  /// Some thread has a blocked stance away from an end point.
  bool hasWaiting = false;

  /// Works out all that `load` needs of the tables. No other thread may use the space meanwhile.
  void prepare(const Packed *state);
  /// The same for one thread of the state, but for its `Shared` moves.
  void prepareThread(const Packed *state, uint32_t table, LocalId local);
  /// Gives false if the tables lack something.
  bool load(const Packed *state);

  const Packed *packed() const { return words.data(); }
  const Queues::Queue &queueIn(const Packed *state, uint32_t channel) const {
    return space.queues[channel][space.layout.get(state, Layout::Queue, channel)];
  }
  const Queues::Queue &queue(uint32_t channel) const { return queueIn(packed(), channel); }
  bool isEmptyIn(const Packed *state, uint32_t channel) const {
    return space.layout.get(state, Layout::Queue, channel) == Queues::empty;
  }
  bool isEmpty(uint32_t channel) const { return isEmptyIn(packed(), channel); }
  /// `Shared` moves come resolved.
  llvm::ArrayRef<const LocalMove *> enabled(const Thread &thread) const {
    return {moves.data() + thread.firstMove, moves.data() + thread.lastMove};
  }
  size_t moveCount() const { return moves.size(); }
  /// The move itself, unless it is `Shared`. Null if the tables lack it.
  const LocalMove *resolve(const LocalMove &move) const {
    if (move.kind != LocalMove::Kind::Shared)
      return &move;
    return space.tabulator.resolutions().find(move.subject, [this](uint32_t slot) {
      return space.layout.get(packed(), Layout::Shared, slot);
    });
  }
  bool isFull(uint32_t channel) const {
    return queue(channel).length >= space.plan.limits.messages;
  }

  /// The threads that keep one from a lock, or that it would wait for at a join.
  ThreadList obstacles(uint32_t thread, const LocalMove &move) const;
  bool isBlocked(const Thread &thread, const Stance &stance) const {
    if (stance.keeps == Stance::Keeps::Listed)
      return hearsNothing(packed(), stance);
    // A thread's receives come first among its moves.
    return !thread.canMove() || (stance.keeps == Stance::Keeps::Receives &&
                                 moves[thread.firstMove]->kind != LocalMove::Kind::Receive);
  }
  /// Whether the stance takes none of the messages at the heads of its channels.
  bool hearsNothing(const Packed *state, const Stance &stance) const;
  bool hasMessages() const;

private:
  void unpackThreads();
  bool addReceives(const LocalState &state);
  bool isEnabled(uint32_t index, const LocalMove &move);
  bool addMoves(uint32_t index);

  std::vector<Packed> words;
  std::vector<const LocalMove *> moves;
};

} // namespace parley
