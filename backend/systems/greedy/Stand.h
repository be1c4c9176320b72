// A state of the greedy search of Greedy.h, and what each process can do in it.

#pragma once

#include "backend/systems/search/Queues.h"
#include "ir/support/Interner.h"
#include "passes/system/Tables.h"

namespace parley::greedy {

/// The moves of a process on one channel, or those on none.
using Port = uint32_t;
constexpr Port localPort = UINT32_MAX - 2;
using Ports = llvm::SmallVector<Port, 4>;

/// What the stands of one search refer to.
struct Board {
  /// The tables are complete.
  Board(const Tables &tables, uint32_t bound)
      : tables(tables), bound(bound), queues(tables.channels.size()) {
    portSets.intern({});
  }

  const Tables &tables;
  uint32_t bound;
  std::vector<Queues> queues;
  Interner portSets;
};

/// The ports of a process that it has not passed over.
struct Options {
  /// It can move there now, within the bound.
  Ports ready;
  /// It could send there, but for the bound.
  Ports full;
  /// It reads a channel that is empty.
  bool listens = false;
};

class Stand {
public:
  /// The initial one.
  explicit Stand(Board &board);
  Stand(Board &board, Interner::Words words) : board(board), words(words) {}

  Interner::Words packed() const { return words; }
  uint32_t processCount() const { return board.tables.threads.size(); }
  LocalId localOf(uint32_t process) const { return words[2 * size_t(process)]; }
  const LocalState &stateOf(uint32_t process) const {
    return board.tables.threads[process].states[localOf(process)];
  }
  /// The messages that are known.
  const Queues::Queue &queue(uint32_t channel) const {
    return board.queues[channel][queueWord(channel) >> 1];
  }
  /// Whether a send has passed the bound. Any messages may then follow those that are known.
  bool hasOverflowed(uint32_t channel) const { return queueWord(channel) & 1; }
  bool hasPassedOver(uint32_t process, Port port) const;
  bool hasPassedOverAny(uint32_t process) const { return words[placeOfPassed(process)] != 0; }

  static Port portOf(const LocalMove &move);
  /// The receives that the channel's contents allow.
  llvm::ArrayRef<LocalMove> receivesOn(const Input &input) const;
  Options optionsOf(uint32_t process) const;

  Stand after(uint32_t process, const LocalMove &move) const;
  /// The process's next move, if it makes one, is on none of these ports.
  Stand passingOver(uint32_t process, const Ports &ports) const;

private:
  size_t placeOf(uint32_t channel) const { return 2 * size_t(processCount()) + channel; }
  uint32_t queueWord(uint32_t channel) const { return words[placeOf(channel)]; }
  static size_t placeOfPassed(uint32_t process) { return 2 * size_t(process) + 1; }

  Board &board;
  /// For each process its local state and the ports that it has passed over. Then the channels.
  llvm::SmallVector<uint32_t, 48> words;
};

} // namespace parley::greedy
