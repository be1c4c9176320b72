#include "backend/simulate/systems/Trouble.h"

namespace parley::simulate {

Diagnostic explainRuntimeError(plain::SystemRun &run) {
  return {Code::RuntimeError,
          {},
          "the run can end here with a run-time error",
          run.runtimeError().value_or(Outcome()).notes};
}

Diagnostic explainStandstill(plain::SystemRun &run) {
  if (std::optional<Outcome> deadlock = run.deadlock())
    return {Code::Deadlock, {}, "the run has come to a deadlock", deadlock->notes};

  Outcome spinning;
  for (auto [index, thread] : llvm::enumerate(run.configuration.threads))
    if (thread.position && !thread.position->isEndPoint())
      run.describe(index, spinning);
  if (!spinning.notes.empty())
    return {Code::NoProgress, {}, "the run can neither go on nor end", spinning.notes};

  if (run.configuration.channels.empty())
    return {Code::NoProgress, {}, "the run has stopped where 'final' does not hold"};
  const Vocabulary &vocabulary = run.interpreter.vocabulary;
  Diagnostic undelivered = {Code::Undelivered, {}, "the run has stopped with messages in transit"};
  for (const auto &[id, messages] : run.configuration.channels) {
    const Channel &channel = vocabulary.channels[id];
    undelivered.note({}, vocabulary.spell(channel.receiver) + " never receives " +
                             vocabulary.spell(messages.front().label) + " from " +
                             vocabulary.spell(channel.sender));
  }
  return undelivered;
}

} // namespace parley::simulate
