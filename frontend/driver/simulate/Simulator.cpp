#include "frontend/driver/simulate/Simulator.h"

#include "backend/replay/Scenario.h"
#include "frontend/driver/report/Json.h"
#include "ir/support/Text.h"

namespace parley {

Simulator::Simulator(ObjectId object, const Query &query, Session &session)
    : object(object), query(query), session(session), options(session.options),
      steps(query.vocabulary()), random(options.seed) {
  restart();
}

void Simulator::restart() {
  simulate::Settings settings = {.mode = simulate::Mode(options.mode),
                                 .mayHideSteps = options.replay.has_value()};
  lastFailure = {};
  simulation = simulate::startSimulation(object, settings, steps, query);
}

std::optional<Letter> Simulator::takeRandomStep() {
  query.budget.addStates();
  std::optional<Letter> letter = simulation->pickEnabled(random);
  if (letter)
    confirmReplay(simulation->take(*letter) == 1);
  return letter;
}

Diagnostic Simulator::explainRefusal(Letter letter, Loc loc) {
  std::string step = quote(steps.spell(letter));
  llvm::StringRef flaw = steps.flawOf(letter);
  bool isEvent = simulate::Steps::isEvent(letter);
  if (!isEvent && flaw.empty() && !simulation->hasOtherSteps())
    return Diagnostic{Code::Syntax, loc, "expected an event"}.note(
        {}, "an event is written 'A sends M to B', 'B receives M from A' or 'A does act'");
  if (flaw.empty() && !simulation->doubt().empty())
    return {Code::Unknown, loc,
            "cannot decide whether " + step + " can happen here: " + simulation->doubt().str()};

  Diagnostic refusal = {Code::ImpossibleEvent, loc, step + " cannot happen here"};
  if (!flaw.empty())
    refusal.note({}, flaw);
  std::vector<Letter> letters = simulation->enabled();
  if (letters.empty())
    return refusal.note({}, simulation->isComplete() ? "the run is complete, and no more can happen"
                                                     : "nothing can happen here");
  // What the same process could have done is most likely what was meant.
  auto processOf = [&](Letter each) {
    return simulate::Steps::isEvent(each) ? steps.vocabulary.events[EventId(each)].process
                                          : ProcessId();
  };
  std::ranges::stable_partition(letters,
                                [&](Letter each) { return processOf(each) == processOf(letter); });
  constexpr size_t shown = 20;
  for (Letter each : llvm::ArrayRef(letters).take_front(shown))
    refusal.note({}, quote(steps.spell(each)) + " could have happened");
  if (simulation->listsOnlySome())
    refusal.note({}, "and so could other steps");
  else if (letters.size() > shown)
    refusal.note({}, "and so could " + countOf(letters.size() - shown, "other step"));
  return refusal;
}

void Simulator::warnOfTrouble() {
  std::optional<Diagnostic> trouble = simulation->findTrouble();
  // A thread that is about to fail stays so while the others go on.
  Loc failure = trouble && trouble->code == Code::RuntimeError ? trouble->notes.front().loc : Loc();
  bool isRepeat = failure == std::exchange(lastFailure, failure) && failure;
  if (!trouble || isRepeat)
    return;
  // It is the model that is at fault; the steps could all happen.
  trouble->level = Level::Warning;
  session.output.add(*trouble);
}

void Simulator::reportSteps(llvm::StringRef key, llvm::ArrayRef<Letter> letters) {
  std::string list = toJsonText([&](Json &json) {
    json.array([&] {
      for (Letter letter : letters)
        json.value(unicode(steps.spell(letter)));
    });
  });
  session.output.addMember(key, list);
}

void Simulator::reportState() {
  // Nothing is reported until all is known, as either question may run out of time.
  std::vector<Letter> letters = simulation->enabled();
  bool isComplete = simulation->isComplete();
  reportSteps("enabled", letters);
  session.output.addMember("complete", isComplete ? "true" : "false");
  if (simulation->listsOnlySome())
    session.output.addMember("partial", "true");
}

} // namespace parley
