#include "backend/products/Unwoven.h"

#include "backend/derive/Sentence.h"
#include "backend/logic/Lanes.h"
#include "backend/products/Facts.h"
#include "backend/products/Membership.h"
#include "backend/replay/Scenario.h"

namespace parley::products {
namespace {

/// None if it is empty, or has a word that `within` may rule out.
const Lockstep *usableLockstep(const Query &query) {
  const Lockstep &lockstep = pairingOf(query.objectId(0), query).lockstep;
  auto overflows = [&](const Beat &beat) {
    return query.within && beat.event.isSend() && beat.length >= uint32_t(*query.within);
  };
  return isEmptyWhenTrimmed(lockstep.automaton) || llvm::any_of(lockstep.beats, overflows)
             ? nullptr
             : &lockstep;
}

logic::Schedules lanesOf(const Lockstep &lockstep, const Vocabulary &vocabulary) {
  std::vector<logic::Beat> beats;
  beats.reserve(lockstep.beats.size());
  for (const Beat &beat : lockstep.beats)
    beats.push_back({beat.id, beat.event, beat.event.isSend() ? beat.length : 0, beat.lanes});
  return {lockstep.automaton, std::move(beats), lockstep.lanes.size(), vocabulary};
}

} // namespace

std::optional<Outcome> decideNeverUnwoven(const Query &query) {
  const Lockstep *lockstep = usableLockstep(query);
  if (!lockstep)
    return std::nullopt;
  std::optional<Outcome> outcome = logic::decideNeverOnLanes(lanesOf(*lockstep, query.vocabulary()),
                                                             lockstep->schedules(), query);
  if (outcome && outcome->witness) {
    confirmReplay(hasRun(query.objectId(0), *outcome->witness, Extent::Whole, query));
    return outcome;
  }
  return lockstep->doubt ? std::nullopt : outcome;
}

std::optional<Outcome> proveFormulaUnwoven(const Query &query) {
  const Lockstep *lockstep = usableLockstep(query);
  if (!lockstep || lockstep->doubt || originOfSentence(query.object(1)))
    return std::nullopt;
  return logic::proveFormulaOnLanes(lanesOf(*lockstep, query.vocabulary()), lockstep->schedules(),
                                    query);
}

bool isWeavingUnseen(const Query &query) {
  const Lockstep *lockstep = usableLockstep(query);
  return lockstep && !lockstep->doubt && hasFixedShares(query.objectId(1), query) &&
         keepsSharesInOrder(*lockstep, query.objectId(1), query);
}

} // namespace parley::products
