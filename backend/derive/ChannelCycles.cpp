#include "backend/derive/ChannelCycles.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

#include <algorithm>

namespace parley {
namespace {

class ChannelCycleSearch {
public:
  ChannelCycleSearch(llvm::ArrayRef<ChannelId> fillable, llvm::ArrayRef<ChannelId> all,
                     size_t longest, const Vocabulary &vocabulary)
      : links(vocabulary.processes.size()), longest(longest),
        mostCycles(spareCycles + fillable.size()) {
    for (ChannelId id : all)
      links[vocabulary.channels[id].sender].insert({vocabulary.channels[id].receiver, {}});
    for (ChannelId id : fillable)
      links[vocabulary.channels[id].receiver].insert({vocabulary.channels[id].sender, id});
  }

  std::optional<std::set<ChannelCycle>> run() && {
    if (llvm::all_of(links.ids(), [&](ProcessId first) { return visit(first); }))
      return std::move(cycles);
    return std::nullopt;
  }

private:
  static constexpr size_t spareCycles = 256;
  /// Where it leads, and the full channel if it goes backwards.
  using Link = std::pair<ProcessId, ChannelId>;

  /// Each cycle is found from its least process. Gives false at a limit.
  bool visit(ProcessId process) {
    if (path.size() == longest || cycles.size() > mostCycles || stepsLeft-- == 0)
      return false;
    path.insert(process);
    bool isWithinLimits = llvm::all_of(links[process], [&](Link link) { return follow(link); });
    path.pop_back();
    return isWithinLimits;
  }

  bool follow(Link link) {
    auto [target, channel] = link;
    if (channel)
      full.push_back(channel);
    if (target == path.front() && full.size() > 1) {
      ChannelCycle cycle = full;
      std::ranges::rotate(cycle, std::ranges::min_element(cycle));
      cycles.insert(std::move(cycle));
    }
    bool isWithinLimits = target <= path.front() || path.contains(target) || visit(target);
    if (channel)
      full.pop_back();
    return isWithinLimits;
  }

  Store<ProcessId, llvm::SmallSetVector<Link, 4>> links;
  size_t longest;
  size_t mostCycles;
  size_t stepsLeft = 1'000'000;
  llvm::SetVector<ProcessId> path;
  ChannelCycle full;
  std::set<ChannelCycle> cycles;
};

} // namespace

std::vector<ChannelId> channelsOnCycles(llvm::ArrayRef<ChannelId> chosen,
                                        llvm::ArrayRef<ChannelId> all, const Vocabulary &vocabulary,
                                        Budget &budget) {
  std::vector<ChannelId> cyclic;
  llvm::copy_if(chosen, std::back_inserter(cyclic), [&](ChannelId id) {
    budget.check();
    llvm::IntEqClasses joined(vocabulary.processes.size());
    for (ChannelId other : all)
      if (const Channel &channel = vocabulary.channels[other]; other != id)
        joined.join(channel.sender.index, channel.receiver.index);
    const Channel &channel = vocabulary.channels[id];
    return joined.findLeader(channel.sender.index) == joined.findLeader(channel.receiver.index);
  });
  return cyclic;
}

std::optional<std::set<ChannelCycle>> findChannelCycles(llvm::ArrayRef<ChannelId> fillable,
                                                        llvm::ArrayRef<ChannelId> all,
                                                        size_t longest,
                                                        const Vocabulary &vocabulary) {
  return ChannelCycleSearch(fillable, all, longest, vocabulary).run();
}

} // namespace parley
