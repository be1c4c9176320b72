// Some schedule overfills a channel exactly if a prefix of the scenario does: a beginning of each
// process, such that no channel has more receives than sends. That does not depend on the order of
// a listing, so the search reads one and guesses where each process stops.
//
// It is enough to try the largest prefix without one chosen receive. In that, any other process
// stops at a receive whose send is left out, which needs a guess only if the send is still to come.

#include "backend/graphs/bounds/Prefixes.h"

#include "ir/support/Interner.h"

#include <map>
#include <set>

namespace parley {
namespace {

struct Prefix {
  State state = Nfa::initial;
  /// That of the chosen receive, once it has come.
  ChannelId chosen;
  std::set<ProcessId> stopped;
  /// The sends in the prefix less the receives, where that is not 0.
  std::map<ChannelId, int32_t> held;

  int32_t heldIn(ChannelId channel) const { return held.contains(channel) ? held.at(channel) : 0; }
};

class PrefixSearch {
public:
  PrefixSearch(uint32_t bound, const TraceMap &map) : bound(bound), map(map) {}

  std::optional<Overflow> run(Budget &budget) {
    visit({}, {});
    for (uint32_t index = 0; index < visits.size(); ++index) {
      budget.addStates();
      Prefix prefix = std::move(visits[index].prefix);
      if (map.trace.states[prefix.state].accepting && isOverfull(prefix))
        return Overflow{pathTo(index), prefix.chosen};
      for (Place place : map.placesAt(prefix.state))
        follow(prefix, {index, place});
    }
    return std::nullopt;
  }

private:
  struct Origin {
    uint32_t visit = 0;
    Place place;
  };
  struct Visit {
    Prefix prefix;
    Origin origin;
  };

  bool isOverfull(const Prefix &prefix) const {
    return prefix.heldIn(prefix.chosen) > int64_t(bound);
  }

  /// Whether a receive is in the prefix, and its send will never be.
  bool lacksSend(const Prefix &prefix) const {
    return llvm::any_of(prefix.held, [&](const auto &entry) {
      return entry.second < 0 &&
             prefix.stopped.contains(map.vocabulary.channels[entry.first].sender);
    });
  }

  void follow(Prefix prefix, Origin origin) {
    prefix.state = map.moveAt(origin.place).target;
    const Event *event = map.eventAt(origin.place);
    if (event && event->channel && !prefix.stopped.contains(event->process)) {
      if (event->isReceive())
        stopBefore(*event, prefix, origin);
      include(*event, prefix);
    }
    visit(std::move(prefix), origin);
  }

  void stopBefore(const Event &receive, Prefix prefix, Origin origin) {
    prefix.stopped.insert(receive.process);
    if (prefix.heldIn(receive.channel) <= 0)
      visit(prefix, origin);
    if (!prefix.chosen) {
      prefix.chosen = receive.channel;
      visit(std::move(prefix), origin);
    }
  }

  void include(const Event &event, Prefix &prefix) const {
    // Once nothing is taken from a channel, it only has to hold enough.
    int64_t enough = event.channel == prefix.chosen ? int64_t(bound) + 1 : 0;
    if (event.isSend() && prefix.stopped.contains(event.peer) &&
        prefix.heldIn(event.channel) >= enough)
      return;
    prefix.held[event.channel] += event.isSend() ? 1 : -1;
    if (prefix.held[event.channel] == 0)
      prefix.held.erase(event.channel);
  }

  void visit(Prefix prefix, Origin origin) {
    if (lacksSend(prefix))
      return;
    llvm::SmallVector<uint32_t> words = {prefix.state, prefix.chosen.index,
                                         uint32_t(prefix.stopped.size())};
    for (ProcessId process : prefix.stopped)
      words.push_back(process.index);
    for (auto [channel, count] : prefix.held)
      words.append({channel.index, uint32_t(count)});
    if (seen.intern(words).isNew)
      visits.push_back({std::move(prefix), origin});
  }

  Path pathTo(uint32_t index) const {
    Path path;
    for (; index > 0; index = visits[index].origin.visit)
      path.push_back(map.moveAt(visits[index].origin.place));
    std::ranges::reverse(path);
    return path;
  }

  uint32_t bound;
  const TraceMap &map;
  Interner seen;
  std::vector<Visit> visits;
};

} // namespace

std::optional<Overflow> findOverfullPrefix(uint32_t bound, const TraceMap &map, Budget &budget) {
  return PrefixSearch(bound, map).run(budget);
}

} // namespace parley
