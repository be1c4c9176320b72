#include "backend/logic/claims/StandIns.h"

#include <algorithm>

namespace parley::logic {
namespace {

Schedules::Sight sightOf(const Claims &claims) {
  if (claims.has(Claim::Kind::Before) || claims.has(Claim::Kind::Message))
    return Schedules::Sight::Messages;
  return claims.has(Claim::Kind::Next) ? Schedules::Sight::Lanes : Schedules::Sight::Nothing;
}

} // namespace

StandIns::StandIns(const Claims &claims) : claims(claims) {
  std::vector<const BeatSet *> sets;
  std::vector<llvm::SmallVector<uint32_t, 4>> setsWith(claims.schedules.beats.size());
  for (BeatSetId set : claims.beatSets.ids()) {
    sets.push_back(&claims.beatSets[set]);
    for (Letter letter : claims.beatSets[set].set_bits())
      setsWith[letter].push_back(set.index);
  }

  Schedules::Sight sight = sightOf(claims);
  for (auto [letter, twin, cousin] : llvm::enumerate(claims.schedules.firstAlike(sight, sets),
                                                     claims.schedules.firstAlike(sight))) {
    Likeness &likeness = likenesses.emplace_back(Likeness{twin, cousin});
    std::ranges::set_symmetric_difference(setsWith[letter], setsWith[cousin],
                                          std::back_inserter(likeness.differences));
  }
}

Letter StandIns::of(Letter letter, Bdd state) {
  const Likeness &likeness = likenesses[letter];
  auto isNamed = [&](uint32_t set) { return classesIn(state).test(set); };
  return llvm::any_of(likeness.differences, isNamed) ? likeness.twin : likeness.cousin;
}

const llvm::SmallBitVector &StandIns::classesIn(Bdd state) {
  if (auto known = classes.find(state); known != classes.end())
    return known->second;
  llvm::SmallBitVector named(claims.beatSets.size());
  if (!isConstant(state)) {
    Bdds::Node top = claims.bdds[state];
    const Claim &claim = claims[Claims::claimOf(top.variable)];
    if (claim.kind == Claim::Kind::In)
      named.set(claim.beats.index);
    for (Bdd part : {claim.body, top.low, top.high})
      named |= classesIn(part);
  }
  return classes[state] = std::move(named);
}

} // namespace parley::logic
