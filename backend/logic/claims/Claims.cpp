#include "backend/logic/claims/Claims.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

#include <algorithm>

namespace parley::logic {
namespace {

using Kind = Claim::Kind;

/// Orders claims by origin, and then the youngest first, as adding to a diagram is cheapest there.
BddVariable variableOf(OriginId origin, ClaimId claim) {
  return (BddVariable(origin.index) + 1) << 32 | ~claim.index;
}

/// Whether the body asks about several sets, which likely spell a number. "It is not this number"
/// would fall into a piece for each bit, and the pieces multiply under the next quantifier.
bool readsNumber(Bdd body, const Claims &claims) {
  llvm::SmallDenseSet<Level, 8> sets;
  for (Bdd node : claims.bdds.nodesOf(body))
    if (const Claim &claim = claims[Claims::claimOf(claims.bdds[node].variable)];
        claim.kind == Kind::Member)
      sets.insert(claim.x);
  return sets.size() > 1;
}

} // namespace

BeatSetId Claims::intern(const BeatSet &set) {
  auto [entry, isNew] = beatSetIds.try_emplace(set);
  if (isNew)
    entry->second = beatSets.add(set);
  return entry->second;
}

AimId Claims::aimAt(BeatSetId domain) {
  AimId &known = aimOfDomain[domain];
  if (known)
    return known;
  llvm::BitVector processes = schedules.processesOf(beatSets[domain]);
  AimId &aim = aimIds[processes];
  if (!aim) {
    ProcessId only = processes.count() == 1 ? ProcessId(processes.find_first()) : ProcessId();
    aim = aims.add({processes, schedules.informersOf(processes), only});
  }
  return known = aim;
}

Bdd Claims::make(const Claim &claim) {
  uint32_t identity[] = {uint32_t(claim.kind), claim.y,         claim.x,
                         claim.beats.index,    claim.aim.index, claim.process.index,
                         claim.channel.index,  claim.ahead,     claim.body};
  auto [index, isNew] = claimIds.intern(identity);
  if (isNew)
    entries.push_back({claim, bdds.variable(variableOf(claim.origin, ClaimId(index))),
                       claim.kind == Kind::ExistsSets && holdsAtEnd(claim.body), freeIn(claim)});
  return entries[index].function;
}

Claims::Levels Claims::freeIn(const Claim &claim) const {
  if (claim.kind >= Kind::Member && claim.kind <= Kind::Next)
    return {std::min(claim.x, claim.y), std::max(claim.x, claim.y)};
  if (claim.kind < Kind::Exists)
    return {claim.y};
  Levels free;
  for (Bdd node : bdds.nodesOf(claim.body))
    for (Level level : freeIn(bdds[node].variable))
      if (level < claim.y && !llvm::is_contained(free, level))
        free.push_back(level);
  std::ranges::sort(free);
  return free;
}

Bdd Claims::exists(Kind kind, Level level, Bdd body, OriginId origin) {
  if (isConstant(body))
    return body;
  std::tuple key = {unsigned(kind), level, body};
  if (auto known = quantified.find(key); known != quantified.end())
    return known->second;

  Claim quantifier = {.kind = kind, .y = level, .body = body, .origin = origin};
  Bdd result = bddFalse;
  if (auto cubes = readsNumber(body, *this) ? std::nullopt : bdds.smallCover(body)) {
    for (const Cube &cube : *cubes)
      result = bdds.either(result, existsInCube(quantifier, cube));
  } else {
    result = make(quantifier);
  }
  return quantified[key] = result;
}

/// Literals that share no bound variable get separate quantifiers, and those without one get none.
Bdd Claims::existsInCube(Claim quantifier, const Cube &cube) {
  auto boundIn = [&](Literal literal) {
    llvm::ArrayRef<Level> free = freeIn(literal.variable);
    return free.drop_while([&](Level level) { return level < quantifier.y; });
  };
  llvm::IntEqClasses linked;
  for (Literal literal : cube) {
    llvm::ArrayRef<Level> bound = boundIn(literal);
    for (Level level : bound) {
      linked.grow(level - quantifier.y + 1);
      linked.join(level - quantifier.y, bound.front() - quantifier.y);
    }
  }

  Cube outside;
  llvm::SmallMapVector<unsigned, Cube, 2> groups;
  for (Literal literal : cube) {
    llvm::ArrayRef<Level> bound = boundIn(literal);
    Cube &group = bound.empty() ? outside : groups[linked.findLeader(bound.front() - quantifier.y)];
    group.push_back(literal);
  }
  Bdd result = bdds.conjunction(outside);
  for (const auto &[leader, group] : groups) {
    quantifier.body = bdds.conjunction(group);
    result = bdds.both(result, make(quantifier));
  }
  return result;
}

bool Claims::holdsAtEnd(Bdd state) const {
  while (!isConstant(state)) {
    Bdds::Node top = bdds[state];
    state = entries[claimOf(top.variable).index].holdsAtEnd ? top.high : top.low;
  }
  return state == bddTrue;
}

SubformulaId Claims::largestOrigin() const {
  constexpr size_t samples = 100'000;
  llvm::MapVector<SubformulaId, size_t> weights;
  for (size_t node = bddTrue + 1; node < bdds.size(); node += bdds.size() / samples + 1)
    if (BddVariable variable = bdds[node].variable; !isBit(variable))
      ++weights[origins[OriginId((variable >> 32) - 1)]];
  auto heaviest = std::max_element(weights.begin(), weights.end(), llvm::less_second());
  return heaviest == weights.end() ? SubformulaId() : heaviest->first;
}

} // namespace parley::logic
