#include "backend/graphs/report/Overfull.h"

#include "backend/replay/Scenario.h"
#include "ir/support/Text.h"

namespace parley {

Outcome overfull(Witness witness, uint32_t bound, llvm::StringRef verb, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  Replay replayed = replay(witness, vocabulary);
  confirmReplay(replayed.runs && replayed.peak > bound);
  Step &send = witness.steps[replayed.peakStep];
  std::string amount = countOf(replayed.peak, "message");
  send.remark = amount + " in transit";
  Outcome outcome = Outcome::fails("a channel of " + query.quoted(0) + " " + verb + " hold " +
                                   amount + ", more than " + llvm::Twine(bound));
  outcome.note(send.loc, "this send puts " + amount + " in " +
                             vocabulary.describe(vocabulary.events[send.event].channel));
  outcome.witness = std::move(witness);
  return outcome;
}

} // namespace parley
