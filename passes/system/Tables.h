// The threads of a system as transition tables: all that the explorer knows about their code.

#pragma once

#include "passes/system/Footprints.h"

#include <set>

namespace parley {

/// A state of one thread, in the table of the process that it is or descends from.
using LocalId = uint32_t;
constexpr LocalId nowhere = UINT32_MAX;

/// A slot among the shared values, and what it holds, as `SharedCodes` gives it.
struct SharedValue {
  uint32_t slot;
  uint32_t code;
};
using SharedWrites = llvm::SmallVector<SharedValue, 1>;

struct LocalMove {
  enum class Kind : uint8_t {
    /// Commits to one alternative. It is no step, and silent moves make no cycle.
    Silent,
    /// Tries a step that is a run-time error, which leaves everything else as it is.
    Failing,
    /// Changes at most shared variables: `do`, an assignment, a test. An `await` that has to wait
    /// leads `nowhere`.
    Plain,
    Send,    ///< `operand` on the channel `subject`
    Receive, ///< likewise
    Touch,   ///< the resource `subject`, reading it if `readSide`
    Acquire, ///< the lock `subject`
    Queue,   ///< starts to hold back the readers of the lock `subject`. It is no step.
    Release, ///< the lock `subject`
    Try,     ///< the lock `subject`; leads to `operand` if it would have to wait
    Spawn,   ///< a thread in the state `operand`, as the handle `subject`
    Join,    ///< the handle `subject`
    /// Depends on shared variables. The tree `subject` of `Resolutions` says which move it is.
    Shared,
  };
  /// As the subject of `Spawn` or `Join`.
  static constexpr uint32_t noHandle = 0;

  Kind kind = Kind::Silent;
  bool readSide = false;
  /// Of a `Release`, in tables that tell calls apart: the hold was taken before the present call.
  bool releasesCallers = false;
  uint32_t subject = 0;
  uint32_t operand = 0;
  LocalId target = nowhere;
  /// Of a step in a table made by `Tabulator`: an index into its source's offers.
  uint32_t offer = 0;
  /// Set exactly in a resolved `Shared` move.
  const SharedWrites *writes = nullptr;
  EventId event;
  Loc loc;
  Footprint footprint;

  bool isStep() const {
    return kind != Kind::Silent && kind != Kind::Failing && kind != Kind::Queue;
  }
};

using LocalMoves = llvm::SmallVector<LocalMove, 0>;

/// The receives of one state from one channel.
struct Input {
  uint32_t channel = 0;
  /// Sorted by message. In a table that is not complete, a message that has been tried and is
  /// refused has a move to `nowhere`, and one that has not been tried has none.
  LocalMoves moves;

  llvm::ArrayRef<LocalMove> movesOn(uint32_t message) const {
    const auto *first = llvm::partition_point(
        moves, [message](const LocalMove &move) { return move.operand < message; });
    const auto *last = first;
    while (last != moves.end() && last->operand == message)
      ++last;
    return {first, last};
  }
};

/// A way for a thread to stand still: what it still listens to once it has made all its choices.
struct Stance {
  struct Ear {
    uint32_t channel = 0;
    /// Sorted. They may be left out unless the stance keeps only those listed.
    std::vector<uint32_t> messages;

    friend auto operator<=>(const Ear &, const Ear &) = default;
  };
  /// Which of the state's moves it keeps.
  enum class Keeps : uint8_t { All, Receives, Listed };

  bool atEnd = false;
  Keeps keeps = Keeps::All;
  std::vector<Ear> ears;

  friend auto operator<=>(const Stance &, const Stance &) = default;
};

/// Keeps each list of stances once, as most states have the same few.
class StancePool {
public:
  /// The result stays valid for as long as the pool lives.
  llvm::ArrayRef<Stance> intern(const std::vector<Stance> &stances) {
    return *lists.insert(stances).first;
  }

private:
  std::set<std::vector<Stance>> lists;
};

struct Hold {
  LockId lock;
  bool readSide = false;
  uint32_t count = 1;
  /// In tables that tell calls apart: how many frames the thread had when it took these.
  uint32_t depth = 0;
};
/// Sorted by lock and side, and then oldest first.
using Holds = llvm::SmallVector<Hold, 0>;

struct LocalState {
  enum class Status : uint8_t {
    /// Its moves have not been worked out yet.
    Pending,
    Active,
    Finished,
    /// The run ends here with a run-time error.
    Failed,
    /// Past the limit on open calls, or on how often one lock is held.
    TooDeep,
  };
  Status status = Status::Active;
  /// What a check's observer makes of it. 0 is a state that the check does not care about.
  uint32_t label = 0;
  /// All but the receives.
  LocalMoves moves;
  /// Sorted by channel.
  llvm::SmallVector<Input, 0> inputs;
  /// In the pool of whoever made the state.
  llvm::ArrayRef<Stance> stances;
  /// Indexes into `ThreadTable::endings`. Not empty exactly at an end point.
  llvm::SmallVector<uint32_t, 1> endings;

  Holds holds;
  /// The lock whose new readers it holds back.
  LockId queuedFor;
  /// The handles that it may still join.
  llvm::SmallVector<uint32_t, 0> handles;
  Footprint future;
  /// As `Footprints::neededBy`.
  uint64_t needs = 0;

  bool isAtEnd() const { return !endings.empty(); }
  /// Receives included, but not those that refuse.
  void forEachMove(llvm::function_ref<void(const LocalMove &)> visit) const {
    for (const Input &input : inputs)
      for (const LocalMove &move : input.moves)
        if (move.target != nowhere)
          visit(move);
    for (const LocalMove &move : moves)
      visit(move);
  }
  /// Finds or adds it.
  Input &inputOn(uint32_t channel) {
    auto *place = llvm::partition_point(
        inputs, [channel](const Input &input) { return input.channel < channel; });
    return place != inputs.end() && place->channel == channel ? *place
                                                              : *inputs.insert(place, {channel});
  }
};

struct ThreadTable {
  ProcessId process;
  LocalId initial = 0;
  /// A `std::vector` would copy them all as it grows.
  llvm::SmallVector<LocalState, 0> states;
  std::vector<Ending> endings;
};

struct Message {
  LabelId label;
  int32_t tag = 0;
  /// Of a bundle: the other labels that its receiver may take it to have.
  llvm::SmallVector<LabelId, 0> alternatives;
};

struct ChannelTable {
  ChannelId id;
  /// Indexes into `Tables::threads`.
  uint32_t sender = 0;
  uint32_t receiver = 0;
  /// Those that some known move sends.
  std::vector<Message> messages;
};

struct Tables {
  /// As `System::processes`.
  std::vector<ThreadTable> threads;
  std::vector<ChannelTable> channels;
  /// Whether nothing is left to work out. Only tables that pass messages alone are ever complete.
  bool complete = false;

  bool wentTooDeep() const {
    return llvm::any_of(threads, [](const ThreadTable &table) {
      return llvm::any_of(table.states, [](const LocalState &state) {
        return state.status == LocalState::Status::TooDeep;
      });
    });
  }
};

} // namespace parley
