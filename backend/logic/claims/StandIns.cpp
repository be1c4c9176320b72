#include "backend/logic/claims/StandIns.h"

#include <algorithm>

namespace parley::logic {
namespace {

/// Gives each letter the first that was shown with the same words.
class FirstLetters {
public:
  Letter with(Interner::Words look, Letter letter) {
    auto [id, isNew] = looks.intern(look);
    if (isNew)
      firsts.push_back(letter);
    return firsts[id];
  }

private:
  Interner looks;
  std::vector<Letter> firsts;
};

/// By letter: the first that is alike in all that the claims about order can see.
std::vector<Letter> findCousins(const Claims &claims) {
  bool seesMessages = claims.has(Claim::Kind::Before) || claims.has(Claim::Kind::Message);
  bool seesProcesses = seesMessages || claims.has(Claim::Kind::Next);
  FirstLetters first;
  std::vector<Letter> cousins;
  for (auto [letter, beat] : llvm::enumerate(claims.schedules.beats)) {
    llvm::SmallVector<uint32_t, 8> look;
    if (seesProcesses)
      for (ProcessId lane : beat.lanes)
        look.push_back(lane.index);
    if (seesMessages)
      look.append(
          {uint32_t(beat.event.kind), beat.event.channel.index, beat.event.peer.index, beat.ahead});
    cousins.push_back(first.with(look, letter));
  }
  return cousins;
}

} // namespace

StandIns::StandIns(const Claims &claims) : claims(claims) {
  std::vector<llvm::SmallVector<uint32_t, 4>> setsWith(claims.schedules.beats.size());
  for (BeatSetId set : claims.beatSets.ids())
    for (Letter letter : claims.beatSets[set].set_bits())
      setsWith[letter].push_back(set.index);

  FirstLetters first;
  for (auto [letter, cousin] : llvm::enumerate(findCousins(claims))) {
    Likeness &likeness = likenesses.emplace_back(Likeness{cousin, cousin});
    std::ranges::set_symmetric_difference(setsWith[letter], setsWith[cousin],
                                          std::back_inserter(likeness.differences));
    if (likeness.differences.empty())
      continue;
    llvm::SmallVector<uint32_t, 8> look = {cousin};
    look.append(likeness.differences);
    likeness.twin = first.with(look, letter);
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
