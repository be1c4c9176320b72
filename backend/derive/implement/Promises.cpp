#include "backend/derive/implement/Legs.h"
#include "backend/derive/implement/Memories.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace parley::implement {
namespace {

class Promises final : public Memory {
public:
  Promises(const PlacedTrace &trace, const Vocabulary &vocabulary, Budget &budget)
      : trace(trace), legs(trace, vocabulary, budget), budget(budget) {
    for (EventId event : trace.events)
      processes.insert(vocabulary.events[event].process);
  }

  Values initial() override {
    const Leg &opening = legs.opening();
    bool canPromise = hasLeader(opening);
    Record record;
    for (ProcessId process : processes)
      if (!(canPromise && opening.parts.contains(process)) &&
          legs.prospectOf(process, opening.end).classes.size() > 1)
        record.unpromised.insert(process);
    return canPromise ? withNewPromises(record, opening) : Values{numberOf(record)};
  }

  Values during(uint32_t value, State state, uint32_t way) override {
    if (!trace.choices.contains(state))
      return {value};
    const Leg &leg = legs.from(state, way);
    const Record &before = *records[value];
    Record kept;
    if (!carryOver(before, leg, kept))
      return {};
    for (ProcessId process : before.unpromised)
      (leg.parts.contains(process) ? kept.greeted : kept.unpromised).insert(process);
    if (!kept.greeted.empty())
      kept.greetingLeg = {state, way};
    return withNewPromises(kept, leg);
  }

  uint32_t outcome(uint32_t) override { return 0; }

private:
  struct Record {
    /// For the time after this leg: the sources that each process's next event may have.
    std::map<ProcessId, Sources> promised;
    /// Those that need a promise, and have had no event since the first choice.
    std::set<ProcessId> unpromised;
    /// Those of them that have their first event in this leg, and then which leg it is.
    std::set<ProcessId> greeted;
    std::pair<State, uint32_t> greetingLeg;

    friend auto operator<=>(const Record &, const Record &) = default;
  };

  /// Whether one process's first event is causally before everything else, like a chooser's.
  static bool hasLeader(const Leg &leg) {
    auto leaders = llvm::make_filter_range(llvm::make_second_range(leg.parts),
                                           [](const Leg::Part &part) { return part.isFirst; });
    return llvm::hasSingleElement(leaders) && leaders.begin()->holdsUpTheRest;
  }

  uint32_t numberOf(const Record &record) {
    auto [entry, isNew] = numbers.emplace(record, records.size());
    if (isNew)
      records.push_back(&entry->first);
    return entry->second;
  }

  /// Keeps the promises that still rule something out. Gives false if the leg breaks one.
  bool carryOver(const Record &before, const Leg &leg, Record &kept) {
    for (const auto &[process, sources] : before.promised) {
      if (auto part = leg.parts.find(process); part != leg.parts.end()) {
        if (!llvm::is_contained(sources, part->second.source))
          return false;
        continue;
      }
      const Sources &possible = legs.prospectOf(process, leg.end).sources;
      Sources left;
      std::ranges::set_intersection(sources, possible, std::back_inserter(left));
      if (left.empty())
        return false;
      if (left != possible)
        kept.promised[process] = left;
    }
    return true;
  }

  Values withNewPromises(const Record &kept, const Leg &leg) {
    std::vector<Record> options = {kept};
    for (ProcessId process : llvm::make_first_range(leg.parts)) {
      const std::vector<Sources> &classes = legs.prospectOf(process, leg.end).classes;
      if (classes.size() == 1)
        continue;
      for (const Record &option : std::exchange(options, {})) {
        budget.check();
        for (const Sources &sources : classes)
          options.emplace_back(option).promised[process] = sources;
      }
    }
    return llvm::map_to_vector<2>(options, [&](const Record &record) { return numberOf(record); });
  }

  const PlacedTrace &trace;
  Legs legs;
  Budget &budget;
  std::set<ProcessId> processes;
  std::map<Record, uint32_t> numbers;
  std::vector<const Record *> records;
};

} // namespace

std::unique_ptr<Memory> rememberPromises(const PlacedTrace &trace, const Vocabulary &vocabulary,
                                         Budget &budget) {
  return std::make_unique<Promises>(trace, vocabulary, budget);
}

} // namespace parley::implement
