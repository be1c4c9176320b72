// The states of an alternating automaton for a formula, made on demand. A claim is a statement
// about the rest of a schedule, and a state is a Boolean function of claims. Progression.h has the
// moves.
//
// Variables are numbered by the depth of their quantifiers, so a claim's free variables are smaller
// than those that it binds. A free event variable stands for an event that is still to come.

#pragma once

#include "backend/logic/Schedules.h"
#include "backend/logic/claims/Bdd.h"
#include "ir/logic/Formula.h"
#include "ir/support/BitsMap.h"
#include "ir/support/Interner.h"

#include <deque>

namespace parley::logic {

using ClaimId = Id<struct ClaimTag>;
/// One place in the formula. Claims that come from one place are neighbours in the diagrams.
using OriginId = Id<struct OriginTag>;
using BeatSetId = Id<struct BeatSetTag>;
using AimId = Id<struct AimTag>;
using Level = uint32_t;

/// What is known about the process of an event variable, which spares following its causes.
struct Aim {
  llvm::BitVector processes;
  llvm::BitVector informers;
  /// Set if there is just one.
  ProcessId process;
};

struct Claim {
  enum class Kind : uint8_t {
    In,      ///< `y` is in `beats`
    Member,  ///< `y` is in the set `x`
    Same,    ///< `x == y`
    Before,  ///< `x < y`
    Message, ///< `x -> y`
    Next,    ///< `next(x, y)`
    // What the last three leave once `x` has happened.
    Above,    ///< `y` is, or is causally after, the next event of `process`
    Carried,  ///< likewise, the receive from `channel` that has `ahead` others before it
    Receives, ///< `y` is that receive
    First,    ///< `y` is the next event of `process`
    // Both bind the variables from `y` up that are free in `body`.
    Exists,
    ExistsSets,
  };
  Kind kind;
  Level y = 0;
  Level x = 0;
  BeatSetId beats;
  AimId aim;
  ProcessId process;
  ChannelId channel;
  uint32_t ahead = 0;
  Bdd body = bddFalse;
  /// Not part of its identity.
  OriginId origin;
};

class Claims {
public:
  Claims(const Schedules &schedules, Budget &budget, size_t nodeLimit)
      : schedules(schedules), bdds(budget, nodeLimit) {}

  const Schedules &schedules;
  /// Its variables are claims and, above them all, one bit for each level: whether the variable of
  /// that level is, or holds, the event being read.
  Bdds bdds;
  Store<OriginId, SubformulaId> origins;
  Store<BeatSetId, BeatSet> beatSets;
  Store<AimId, Aim> aims;

  static bool isBit(BddVariable variable) { return variable <= UINT32_MAX; }
  static ClaimId claimOf(BddVariable variable) { return ClaimId(~uint32_t(variable)); }
  /// Stays valid.
  const Claim &operator[](ClaimId id) const { return entries[id.index].claim; }
  bool has(Claim::Kind kind) const {
    return llvm::any_of(entries, [&](const Entry &entry) { return entry.claim.kind == kind; });
  }

  BeatSetId intern(const BeatSet &set);
  AimId aimAt(BeatSetId domain);
  Bdd make(const Claim &claim);
  /// Pushes the quantifier as far into `body` as it goes, so that the pieces are few and small.
  Bdd exists(Claim::Kind kind, Level level, Bdd body, OriginId origin);

  /// Whether a state is true of the empty rest.
  bool holdsAtEnd(Bdd state) const;
  /// The subformula whose claims take up the most room.
  SubformulaId largestOrigin() const;

private:
  using Levels = llvm::SmallVector<Level, 4>;
  struct Entry {
    Claim claim;
    Bdd function;
    bool holdsAtEnd;
    /// Sorted.
    Levels free;
  };

  const Levels &freeIn(BddVariable variable) const { return entries[claimOf(variable).index].free; }
  Levels freeIn(const Claim &claim) const;
  Bdd existsInCube(Claim quantifier, const Cube &cube);

  std::deque<Entry> entries;
  Interner claimIds;
  BitsMap<BeatSet, BeatSetId> beatSetIds;
  llvm::DenseMap<BeatSetId, AimId> aimOfDomain;
  BitsMap<llvm::BitVector, AimId> aimIds;
  llvm::DenseMap<std::tuple<unsigned, Level, Bdd>, Bdd> quantified;
};

} // namespace parley::logic
