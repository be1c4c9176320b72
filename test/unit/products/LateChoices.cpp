#include "LateChoices.h"

#include <algorithm>
#include <optional>

namespace parley::test {
namespace {

/// A point of a run is the events that each process has had.
struct EveryRun {
  const std::set<Scenario> &scenarios;
  const ChartOptions &options;
  size_t bound;
  std::set<Scenario> seen;

  /// What the process does next in each scenario that begins so; nothing where it has finished.
  std::set<std::optional<ChartEvent>> nextOf(size_t process, const Scenario &point) const {
    auto beginsWith = [](const auto &whole, const auto &part) {
      return std::ranges::mismatch(whole, part).in2 == part.end();
    };
    std::set<std::optional<ChartEvent>> next;
    size_t done = point[process].size();
    for (const Scenario &scenario : scenarios)
      if (std::ranges::equal(scenario, point, beginsWith))
        next.insert(done < scenario[process].size() ? std::optional(scenario[process][done])
                                                    : std::nullopt);
    return next;
  }

  bool canHappen(const std::optional<ChartEvent> &event, const Scenario &point) const {
    if (!event || event->kind == Event::Kind::Action)
      return event.has_value();
    size_t sends = 0;
    size_t receives = 0;
    for (const auto &column : point)
      for (ChartEvent past : column)
        if (past.kind != Event::Kind::Action &&
            options.channelOf(past) == options.channelOf(*event))
          ++(past.kind == Event::Kind::Send ? sends : receives);
    return event->kind == Event::Kind::Send ? sends < receives + bound : receives < sends;
  }

  static Scenario after(Scenario point, ChartEvent event) {
    point[event.process].push_back(event);
    return point;
  }

  bool canMoveFirst(size_t process, const Scenario &point) const {
    return llvm::any_of(nextOf(process, point), [&](const std::optional<ChartEvent> &event) {
      return event && (event->kind != Event::Kind::Receive ||
                       (canHappen(event, point) && canMoveFirst(process, after(point, *event))));
    });
  }

  bool isLocalFrom(const Scenario &point) {
    if (!seen.insert(point).second)
      return true;
    bool isSomeEventSure = false;
    size_t movers = 0;
    for (size_t process = 0; process < point.size(); ++process) {
      movers += canMoveFirst(process, point) ? 1 : 0;
      std::set<std::optional<ChartEvent>> next = nextOf(process, point);
      for (const std::optional<ChartEvent> &event : next) {
        if (!canHappen(event, point))
          continue;
        isSomeEventSure |= next.size() == 1;
        if (!isLocalFrom(after(point, event.value())))
          return false;
      }
    }
    return isSomeEventSure || movers < 2;
  }
};

} // namespace

bool areLateChoicesLocal(const std::set<Scenario> &scenarios, size_t bound,
                         const ChartOptions &options) {
  return EveryRun{scenarios, options, bound, {}}.isLocalFrom(Scenario(options.processes));
}

} // namespace parley::test
