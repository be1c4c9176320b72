#include "backend/derive/Alphabets.h"

#include "backend/derive/AllRuns.h"
#include "backend/derive/ScheduleSpace.h"
#include "backend/derive/SystemAutomata.h"
#include "ir/graph/Graph.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

/// As a double, which cannot overflow.
double countEventsOf(const Signal &signal, double processes) {
  double count = signal.kind == Signal::Kind::Action ? processes : 2 * processes * (processes - 1);
  for (const Field &field : signal.fields)
    count *= double(field.type.size());
  return count;
}

std::vector<LabelId> labelsOf(SignalId signal, Vocabulary &vocabulary) {
  std::vector<llvm::SmallVector<int32_t, 2>> tuples(1);
  for (const Field &field : vocabulary.signals[signal].fields)
    for (const auto &shorter : std::exchange(tuples, {}))
      for (int64_t value = field.type.low; value <= field.type.high; ++value)
        tuples.emplace_back(shorter).push_back(int32_t(value));
  std::vector<LabelId> labels;
  labels.reserve(tuples.size());
  for (const auto &values : tuples)
    labels.push_back(vocabulary.label(signal, values));
  return labels;
}

void addEventsOf(LabelId label, Loc loc, Vocabulary &vocabulary, std::vector<Move> &out) {
  auto add = [&](EventId event) { out.push_back({event.index, Nfa::initial, loc}); };
  bool isAction = vocabulary.signals[vocabulary.labels[label].signal].kind == Signal::Kind::Action;
  for (ProcessId process : vocabulary.processes.ids()) {
    if (isAction) {
      add(vocabulary.action(process, label));
      continue;
    }
    for (ProcessId peer : vocabulary.processes.ids()) {
      if (peer == process)
        continue;
      add(vocabulary.send(process, label, peer));
      add(vocabulary.receive(peer, label, process));
    }
  }
}

/// For a system that has no automata.
std::vector<Move> eventsOfRuns(ObjectId system, const Query &query) {
  auto [runs, whyNot] = findAllRuns(system, Runs::Extensions, query);
  if (!runs)
    throw Undecided("the events of " + quote(query.module()[system].name) +
                    " cannot all be found, as " + whyNot);
  return alphabetOf(*runs);
}

} // namespace

std::vector<Move> declaredEvents(Loc loc, const Query &query) {
  Vocabulary &vocabulary = query.vocabulary();
  std::vector<Move> events;
  for (SignalId signal : vocabulary.signals.ids()) {
    double count = countEventsOf(vocabulary.signals[signal], double(vocabulary.processes.size()));
    if (double(events.size()) + count > mostDeclaredEvents)
      throw Undecided("the declarations allow more than " + countOf(mostDeclaredEvents, "event") +
                      "; give 'scenarios' a chart or system to take the events from");
    if (count > 0)
      for (LabelId label : labelsOf(signal, vocabulary))
        addEventsOf(label, loc, vocabulary, events);
  }
  return events;
}

std::vector<Move> eventsOfModel(ObjectId model, const Query &query) {
  Nfa all;
  if (const Object &object = query.module()[model]; object.kind == ObjectKind::Graph) {
    for (const Node &node : object.as<Graph>().nodes)
      for (const Occurrence &occurrence : node.occurrences)
        all.addMove(Nfa::initial, occurrence.event.index, Nfa::initial, occurrence.loc);
    return alphabetOf(all);
  }
  std::optional<SystemAutomata> automata = SystemAutomata::of(model, query);
  if (!automata)
    return eventsOfRuns(model, query);
  for (const LocalLetter &letter : automata->letters)
    if (letter.event)
      all.addMove(Nfa::initial, letter.event.index, Nfa::initial, letter.loc);
  return alphabetOf(all);
}

} // namespace parley
