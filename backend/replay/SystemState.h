// A whole configuration of a system, as plain data.

#pragma once

#include "ir/system/Positions.h"

#include <deque>
#include <map>

namespace parley::plain {

/// Threads are numbered with the processes first, then the spawned ones in the order of spawning.
constexpr uint32_t noThread = UINT32_MAX;

/// One acquisition that is not yet released.
struct Hold {
  LockId lock;
  bool readSide = false;
  Loc loc;
  /// How many frames the thread had then.
  size_t depth = 0;
};

struct Thread {
  /// Of a spawned thread: the process that it descends from.
  ProcessId process;
  uint32_t parent = noThread;
  /// Where its last move left it.
  Stack stack;
  /// What it has picked since its last step. Null until it has.
  std::shared_ptr<const Position> position;
  /// Oldest first.
  std::vector<Hold> holds;
  /// It waits to write an `rw lock`, and holds back new readers.
  bool queued = false;
  /// The variable that names it, if any, and the depth of that frame of its parent, from 1.
  VariableId handle;
  size_t handleDepth = 0;
  /// Of a spawned thread: its first procedure, and its `spawn`.
  BodyId procedure;
  Loc spawnedAt;

  bool isSpawned() const { return parent != noThread; }
  bool isFinished() const { return position && position->kind == Position::Kind::Finished; }
};

struct Message {
  LabelId label;
  int32_t tag = 0;
  /// Of its send.
  Loc loc;
};

struct Configuration {
  std::vector<Thread> threads;
  /// Only those that are not empty.
  std::map<ChannelId, std::deque<Message>> channels;
  Values shared;
  /// The run-time error that ended the run, and its thread.
  std::optional<Fault> fault;
  uint32_t faulty = noThread;
};

/// Appends words that tell the configuration from every other that behaves differently.
void encode(const Configuration &configuration, llvm::SmallVectorImpl<uint32_t> &words);

struct ThreadMove {
  enum class Kind : uint8_t {
    /// Takes the step that `stack` stands at, which the thread must be able to offer. A `try`
    /// goes the way that the lock dictates, and a `join` lets the children finish if they can.
    Step,
    /// Picks the position, or enters the commitment, whose stack is `stack`.
    Stand,
    /// Runs one silent instruction, which must give `stack`. Not at a choice that waits. It spares
    /// the search through silent code that `Step` and `Stand` would make.
    Silent,
    /// Picks the write-side `acquire` that `stack` stands at, which must have to wait, and starts
    /// to hold back new readers.
    Queue,
  };
  Kind kind = Kind::Step;
  uint32_t thread = 0;
  Stack stack;
  /// Of a receive.
  ProcessId sender;
};

} // namespace parley::plain
