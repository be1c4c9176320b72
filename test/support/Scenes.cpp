#include "test/support/RandomProperties.h"

#include <deque>
#include <map>

namespace parley::test {
namespace {

class Scheduler {
public:
  Scheduler(const Scene &scene, size_t bound, const Vocabulary &vocabulary)
      : scene(scene), bound(bound), vocabulary(vocabulary) {}

  std::vector<Events> schedules;

  void extend(uint64_t left) {
    if (left == 0)
      schedules.push_back(sofar);
    uint64_t blocked = 0;
    for (size_t step = 0; step < scene.events.size(); ++step) {
      if (!(left >> step & 1))
        continue;
      if (!(blocked >> step & 1))
        take(step, left);
      blocked |= scene.before[step];
    }
  }

private:
  void take(size_t step, uint64_t left) {
    const Event &event = vocabulary.events[scene.events[step]];
    int change = int(event.isSend()) - int(event.isReceive());
    size_t &length = lengths[event.channel];
    length += change;
    sofar.push_back(scene.events[step]);
    if (length <= bound)
      extend(left & ~(uint64_t(1) << step));
    sofar.pop_back();
    length -= change;
  }

  const Scene &scene;
  size_t bound;
  const Vocabulary &vocabulary;
  std::map<ChannelId, size_t> lengths;
  Events sofar;
};

} // namespace

Scene::Scene(Events run, const Vocabulary &vocabulary)
    : events(std::move(run)), next(events.size()), message(events.size()), before(events.size()) {
  std::map<ProcessId, size_t> last;
  std::map<ChannelId, std::deque<size_t>> queues;
  for (auto [step, id] : llvm::enumerate(events)) {
    const Event &event = vocabulary.events[id];
    if (last.contains(event.process))
      next[last[event.process]] = uint64_t(1) << step;
    last[event.process] = step;
    if (event.isSend())
      queues[event.channel].push_back(step);
    if (event.isReceive()) {
      message[queues[event.channel].front()] = uint64_t(1) << step;
      queues[event.channel].pop_front();
    }
  }
  for (size_t step = events.size(); step-- > 0;) {
    before[step] = next[step] | message[step];
    for (size_t later = step + 1; later < events.size(); ++later)
      if (before[step] >> later & 1)
        before[step] |= before[later];
  }
}

std::vector<Events> schedulesOf(const Events &run, size_t bound, const Vocabulary &vocabulary) {
  Scene scene(run, vocabulary);
  Scheduler scheduler(scene, bound, vocabulary);
  scheduler.extend((uint64_t(1) << run.size()) - 1);
  return scheduler.schedules;
}

} // namespace parley::test
