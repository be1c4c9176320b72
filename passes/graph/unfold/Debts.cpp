#include "passes/graph/unfold/Debts.h"

namespace parley {

const Debts::Debt *Debts::dueOn(ChannelId channel) const {
  const Debt *due = std::ranges::find(debts, channel, &Debt::channel);
  return due == debts.end() ? nullptr : due;
}

bool Debts::record(const Occurrence &occurrence, const Event &event, uint32_t length) {
  if (event.isReceive() && length == 0) {
    debts.push_back({event.channel, &occurrence, {}});
    debts.back().after.learn(event.process);
    return false;
  }
  if (const Debt *due = event.isSend() ? dueOn(event.channel) : nullptr) {
    pay(*due, event.process);
    return false;
  }
  for (Debt &debt : debts)
    debt.after.step(event, length);
  return true;
}

/// What comes after the receive now also comes after all that the send does.
void Debts::pay(const Debt &due, ProcessId sender) {
  Knowledge after = due.after;
  debts.erase(&due);
  for (Debt &debt : debts)
    if (debt.after.has(sender))
      debt.after.merge(after);
}

} // namespace parley
