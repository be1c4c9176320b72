#include "backend/derive/GraphSchedules.h"

#include "ir/support/Sorted.h"

#include <algorithm>

namespace parley {
namespace {

/// The residuals already see to it that a receive names the message of its send.
constexpr uint32_t anyToken = 0;

} // namespace

GraphSchedules::GraphSchedules(Nfa schedules, uint32_t bound, size_t gapLimit,
                               const Vocabulary &vocabulary, Budget &budget)
    : vocabulary(vocabulary), budget(budget), trace(std::move(schedules)),
      residuals(trace, vocabulary, budget, gapLimit), alphabet(alphabetOf(trace)), channels(bound) {
  for (const Move &letter : alphabet)
    processes.push_back(vocabulary.events[EventId(letter.letter)].process);
  sortAndDropRepeats(processes);
  llvm::SmallVector<uint32_t> first = {ChannelContents::empty};
  residuals.initial(first);
  states.intern(first);
}

const GraphSchedules::Options &GraphSchedules::optionsAt(State state) {
  options.resize(states.size());
  if (!options[state])
    options[state] = std::make_unique<Options>(findOptions(state));
  return *options[state];
}

llvm::ArrayRef<Move> GraphSchedules::movesOf(State residual) {
  auto [entry, isNew] = residualMoves.try_emplace(residual);
  if (isNew)
    for (const Move &letter : alphabet)
      residuals.follow(residual, letter.letter, [&](Move move) { entry->second.push_back(move); });
  return entry->second;
}

GraphSchedules::Options GraphSchedules::findOptions(State state) {
  uint32_t contents = states[state].front();
  Interner::Words members = states[state].drop_front();
  Options found;
  std::vector<Move> next;
  for (State member : members) {
    budget.check();
    llvm::append_range(next, movesOf(member));
    found.accepts = found.accepts || residuals.accepts(member);
  }
  std::ranges::stable_sort(next, {}, &Move::letter);

  for (llvm::ArrayRef<Move> rest = next; !rest.empty();) {
    Move first = rest.front();
    auto alike = rest.take_while([&](const Move &move) { return move.letter == first.letter; });
    rest = rest.drop_front(alike.size());
    const Event &event = vocabulary.events[EventId(first.letter)];
    if (!channels.allows(contents, event, anyToken)) {
      found.waits.push_back({event.process, event.peer, event.isSend()});
      continue;
    }
    llvm::SmallVector<uint32_t> words(
        llvm::map_range(alike, [](Move move) { return move.target; }));
    sortAndDropRepeats(words);
    words.insert(words.begin(), channels.after(contents, event, anyToken));
    found.moves.push_back({first.letter, states.intern(words).id, first.loc});
  }
  sortAndDropRepeats(found.waits);

  for (ProcessId process : processes)
    if (llvm::none_of(members, [&](State member) { return residuals.canStop(member, process); }))
      found.unfinished.push_back(process);
  return found;
}

} // namespace parley
