// Put in more rounds of a cycle than the bound. Then the receiver of each of its channels must
// begin those rounds before the sender can finish them. So all that the receiver does before them
// must come before all that the sender does after them. If such waits and causal order form a
// circle, no bound will do.

#include "backend/graphs/bounds/Pump.h"

#include "llvm/ADT/MapVector.h"

#include <map>

namespace parley {
namespace {

/// Its vertices are the positions in the path.
class WaitGraph {
public:
  WaitGraph(const Path &path, const Vocabulary &vocabulary) : path(path), vocabulary(vocabulary) {
    llvm::DenseMap<State, size_t> lastArrival = {{Nfa::initial, 0}};
    for (auto [position, move] : llvm::enumerate(path)) {
      if (move.letter != epsilon)
        addEvent(position, vocabulary.events[EventId(move.letter)]);
      if (auto arrival = lastArrival.find(move.target); arrival != lastArrival.end())
        addCycle(arrival->second, position + 1);
      lastArrival[move.target] = position + 1;
    }
    for (const Ends &ends : llvm::make_second_range(channels))
      for (auto [send, receive] : llvm::zip_equal(ends.sends, ends.receives))
        arcs.emplace_back(send, receive);
  }

  /// Those whose waits lie on one circle, if there is any.
  std::vector<Pump::Cycle> findCyclesOfCircle() const {
    Digraph graph(path.size(), arcs);
    Components components = findComponents(graph);
    for (Digraph::Arc wait : llvm::make_first_range(waits))
      if (components.of[wait.first] == components.of[wait.second])
        return cyclesAlong(wait.first, SearchTree(graph, wait.second).pathTo(wait.first));
    return {};
  }

private:
  struct Ends {
    std::vector<uint32_t> sends;
    std::vector<uint32_t> receives;
  };

  void addEvent(uint32_t position, const Event &event) {
    if (auto last = lastEvent.find(event.process); last != lastEvent.end())
      arcs.emplace_back(last->second, position);
    lastEvent[event.process] = position;
    for (auto [source, cycle] : std::exchange(nextWaits[event.process], {}))
      if (waits.try_emplace({source, position}, cycle).second)
        arcs.emplace_back(source, position);
    if (event.channel) {
      Ends &ends = channels[event.channel];
      (event.isSend() ? ends.sends : ends.receives).push_back(position);
    }
  }

  void addCycle(size_t begin, size_t end) {
    auto isUsed = [&](const Ends &ends) {
      return !ends.sends.empty() && ends.sends.back() >= begin;
    };
    // More rounds must not come between a receive and its send on one of their own channels.
    for (const Ends &ends : llvm::make_second_range(channels))
      if (isUsed(ends) && ends.receives.size() > ends.sends.size())
        return;
    for (const auto &[id, ends] : channels) {
      const auto &channel = vocabulary.channels[id];
      if (isUsed(ends))
        nextWaits[channel.sender].try_emplace(lastEvent.at(channel.receiver),
                                              Pump::Cycle{begin, end, path[ends.sends.back()]});
    }
  }

  std::vector<Pump::Cycle> cyclesAlong(uint32_t from, llvm::ArrayRef<uint32_t> positions) const {
    std::vector<Pump::Cycle> cycles;
    for (uint32_t position : positions)
      if (auto wait = waits.find({std::exchange(from, position), position}); wait != waits.end())
        cycles.push_back(wait->second);
    std::ranges::stable_sort(cycles, {}, &Pump::Cycle::end);
    return cycles;
  }

  const Path &path;
  const Vocabulary &vocabulary;
  std::vector<Digraph::Arc> arcs;
  std::map<Digraph::Arc, Pump::Cycle> waits;
  llvm::MapVector<ChannelId, Ends> channels;
  llvm::DenseMap<ProcessId, uint32_t> lastEvent;
  /// By process: the positions that its next event must wait for.
  llvm::DenseMap<ProcessId, std::map<uint32_t, Pump::Cycle>> nextWaits;
};

} // namespace

Path Pump::beyond(uint32_t bound) const {
  Path longer = path;
  for (const Cycle &cycle : llvm::reverse(cycles))
    for (uint32_t round = 0; round <= bound; ++round)
      longer.insert(longer.begin() + cycle.end, path.begin() + cycle.begin,
                    path.begin() + cycle.end);
  return longer;
}

std::optional<Pump> findPump(const Path &path, const Vocabulary &vocabulary) {
  std::vector<Pump::Cycle> cycles = WaitGraph(path, vocabulary).findCyclesOfCircle();
  if (cycles.empty())
    return std::nullopt;
  return Pump{path, std::move(cycles)};
}

} // namespace parley
