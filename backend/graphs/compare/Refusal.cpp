#include "backend/graphs/compare/Refusal.h"

#include "ir/support/Sorted.h"
#include "passes/graph/Lanes.h"
#include "passes/graph/Trace.h"

namespace parley {

bool Refusal::isShownBy(llvm::ArrayRef<EventId> kept) const {
  const Vocabulary &vocabulary = query.vocabulary();
  llvm::DenseSet<EventId> events(llvm::from_range, kept);
  llvm::DenseSet<ChannelId> channels;
  for (EventId event : kept)
    if (ChannelId channel = vocabulary.events[event].channel)
      channels.insert(channel);
  auto isDropped = [&](const auto &use) {
    return !events.contains(use.event) && !channels.contains(vocabulary.events[use.event].channel);
  };

  Graph narrow = graph;
  for (Node &node : narrow.nodes)
    llvm::erase_if(node.occurrences, isDropped);
  Witness part = run;
  llvm::erase_if(part.steps, isDropped);
  Trace trace = encodeTrace(Liveness(narrow), vocabulary, query.budget);
  return !isScenarioOf(trace.automaton, part, vocabulary, query.budget, extent);
}

bool Refusal::isShownByOneProcess() const {
  Lanes lanes(query.vocabulary());
  lanes.split(graph);
  return llvm::any_of(eventsByProcess(), [&](const auto &entry) {
    return !lanes.isSplit(entry.first) && isShownBy(entry.second);
  });
}

bool Refusal::isShownByOrderOf(EventId event) const {
  return llvm::any_of(eventsByProcess()[query.vocabulary().events[event].process],
                      [&](EventId other) { return isShownBy({event, other}); });
}

std::map<ProcessId, std::vector<EventId>> Refusal::eventsByProcess() const {
  std::vector<EventId> events;
  for (const Node &node : graph.nodes)
    for (const Occurrence &occurrence : node.occurrences)
      events.push_back(occurrence.event);
  for (const Step &step : run.steps)
    events.push_back(step.event);
  sortAndDropRepeats(events);
  std::map<ProcessId, std::vector<EventId>> byProcess;
  for (EventId event : events)
    byProcess[query.vocabulary().events[event].process].push_back(event);
  return byProcess;
}

} // namespace parley
