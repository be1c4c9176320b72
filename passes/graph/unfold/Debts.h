// Receives that have happened ahead of their sends. They may do so where a loop would otherwise
// pile up events behind them. Whatever the loop does, all that then matters is who comes after each
// of them, and that takes finite room.

#pragma once

#include "ir/graph/Graph.h"
#include "passes/graph/Knowledge.h"

namespace parley {

class Debts {
public:
  struct Debt {
    ChannelId channel;
    const Occurrence *receive;
    /// Who comes causally after the receive.
    Knowledge after;

    friend bool operator==(const Debt &, const Debt &) = default;
  };

  bool empty() const { return debts.empty(); }
  /// Oldest first.
  llvm::ArrayRef<Debt> all() const { return debts; }
  /// The one that the next send on the channel pays, or null.
  const Debt *dueOn(ChannelId channel) const;

  /// Takes note of an event, before which its channel holds `length` messages. Gives false if it
  /// makes or pays a debt, and so leaves the channel as it is.
  bool record(const Occurrence &occurrence, const Event &event, uint32_t length);

  friend bool operator==(const Debts &, const Debts &) = default;

private:
  void pay(const Debt &due, ProcessId sender);

  llvm::SmallVector<Debt, 0> debts;
};

} // namespace parley
