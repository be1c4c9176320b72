#include "backend/logic/claims/Progression.h"

namespace parley::logic {

using Kind = Claim::Kind;

namespace {

bool isReceiveFor(const Claim &queued, const Beat &beat) {
  return beat.event.isReceive() && beat.event.channel == queued.channel;
}

} // namespace

Bdd Progression::read(Bdd state, Letter letter) {
  if (isConstant(state))
    return state;
  letter = standIns.of(letter, state);
  if (auto known = moves.find({state, letter}); known != moves.end())
    return known->second;

  Bdds::Node top = bdds[state];
  Bdd result = bddFalse;
  if (top.low == bddFalse && top.high == bddTrue) {
    result = claimAfter(state, letter);
  } else {
    Bdd condition = read(bdds.variable(top.variable), letter);
    Bdd high = condition == bddFalse ? bddFalse : read(top.high, letter);
    Bdd low = condition == bddTrue ? bddFalse : read(top.low, letter);
    result = bdds.ifThenElse(condition, high, low);
  }
  return moves[{state, letter}] = result;
}

Bdd Progression::claimAfter(Bdd self, Letter letter) {
  const Claim &claim = claims[Claims::claimOf(bdds[self].variable)];
  if (claim.kind < Kind::Exists)
    return atomAfter(claim, self, letter);
  return quantify(claim, read(claim.body, letter));
}

Bdd Progression::quantify(const Claim &quantifier, Bdd body) {
  Bdds::Node top = bdds[body];
  if (!Claims::isBit(top.variable))
    return claims.exists(quantifier.kind, quantifier.y, body, quantifier.origin);
  std::tuple key = {unsigned(quantifier.kind), quantifier.y, body};
  if (auto known = quantified.find(key); known != quantified.end())
    return known->second;
  Bdd result = quantifyBit(quantifier, top);
  return quantified[key] = result;
}

/// The bits of the bound variables are the last bits in a body, as their levels are the highest.
Bdd Progression::quantifyBit(const Claim &quantifier, Bdds::Node top) {
  if (top.variable < quantifier.y) {
    Bdd low = quantify(quantifier, top.low);
    return bdds.node(top.variable, low, quantify(quantifier, top.high));
  }
  if (quantifier.kind == Kind::Exists)
    return bdds.either(top.high, quantify(quantifier, top.low));

  // A choice that only adds demands is dropped. So of the sets that are closed under a relation,
  // only the least or the greatest is followed.
  if (bdds.implies(top.high, top.low))
    return quantify(quantifier, top.low);
  if (bdds.implies(top.low, top.high))
    return quantify(quantifier, top.high);
  Bdd low = quantify(quantifier, top.low);
  return bdds.either(low, quantify(quantifier, top.high));
}

Bdd Progression::atomAfter(const Claim &claim, Bdd self, Letter letter) {
  const Beat &beat = claims.schedules.beats[letter];
  bool onProcess = llvm::is_contained(beat.lanes, claim.process);
  switch (claim.kind) {
  case Kind::In:
    return ifHere(claim.y, bddOf(claims.beatSets[claim.beats].test(letter)), self);
  case Kind::Member:
    return ifHere(claim.y, bdds.variable(claim.x), self);
  case Kind::Above:
    return ifHere(claim.y, bddOf(onProcess), onProcess ? aboveEvent(claim, beat) : self);
  case Kind::First:
    return ifHere(claim.y, bddOf(onProcess), onProcess ? bddFalse : self);
  case Kind::Carried:
  case Kind::Receives:
    return queuedAfter(claim, self, beat);
  default:
    return pairAfter(claim, self, beat);
  }
}

Bdd Progression::pairAfter(const Claim &claim, Bdd self, const Beat &beat) {
  const Event &event = beat.event;
  Claim rest = {.kind = Kind::First, .y = claim.y, .origin = claim.origin};
  Bdd afterX = bddFalse;
  if (claim.kind == Kind::Before) {
    afterX = aboveEvent(claim, beat);
  } else if (claim.kind == Kind::Next) {
    rest.process = event.process;
    if (claims.aims[claim.aim].processes.test(event.process.index))
      afterX = claims.make(rest);
  } else if (claim.kind == Kind::Message && event.isSend()) {
    rest.kind = Kind::Receives;
    rest.channel = event.channel;
    rest.ahead = beat.ahead;
    if (claims.aims[claim.aim].processes.test(event.peer.index))
      afterX = claims.make(rest);
  }
  Bdd atY = claim.kind == Kind::Same ? bdds.variable(claim.x) : bddFalse;
  return ifHere(claim.y, atY, ifHere(claim.x, afterX, self));
}

Bdd Progression::queuedAfter(const Claim &claim, Bdd self, const Beat &beat) {
  if (!isReceiveFor(claim, beat))
    return ifHere(claim.y, bddFalse, self);
  if (claim.ahead == 0)
    return ifHere(claim.y, bddTrue,
                  claim.kind == Kind::Carried ? above(claim, beat.event.process) : bddFalse);
  Claim nearer = claim;
  --nearer.ahead;
  return ifHere(claim.y, bddFalse, claims.make(nearer));
}

Bdd Progression::above(const Claim &cause, ProcessId process) {
  const Aim &aim = claims.aims[cause.aim];
  if (aim.process == process || !aim.informers.test(process.index))
    return bddOf(aim.process == process);
  return claims.make({.kind = Kind::Above,
                      .y = cause.y,
                      .aim = cause.aim,
                      .process = process,
                      .origin = cause.origin});
}

Bdd Progression::aboveEvent(const Claim &cause, const Beat &beat) {
  const Event &event = beat.event;
  Bdd later = bddFalse;
  for (ProcessId lane : beat.lanes)
    later = bdds.either(later, above(cause, lane));
  if (isConstant(later) || !event.isSend() ||
      !claims.aims[cause.aim].informers.test(event.peer.index))
    return later;
  return bdds.either(later, claims.make({.kind = Kind::Carried,
                                         .y = cause.y,
                                         .aim = cause.aim,
                                         .channel = event.channel,
                                         .ahead = beat.ahead,
                                         .origin = cause.origin}));
}

BeatSet Progression::lettersBearingOn(Bdd state) {
  BeatSet letters(claims.schedules.beats.size());
  for (Bdd node : bdds.nodesOf(state)) {
    ClaimId claim = Claims::claimOf(bdds[node].variable);
    if (!bearings.contains(claim))
      bearings.try_emplace(claim, lettersBearingOn(claims[claim]));
    letters |= bearings.at(claim);
  }
  return letters;
}

BeatSet Progression::lettersBearingOn(const Claim &claim) {
  switch (claim.kind) {
  case Kind::Above:
  case Kind::First:
    return claims.schedules.where(
        [&](const Beat &beat) { return llvm::is_contained(beat.lanes, claim.process); });
  case Kind::Carried:
  case Kind::Receives:
    return claims.schedules.where([&](const Beat &beat) { return isReceiveFor(claim, beat); });
  case Kind::Exists:
    return lettersBearingOn(claim.body) |= candidatesFor(claim);
  case Kind::ExistsSets:
    return lettersBearingOn(claim.body);
  default:
    return {};
  }
}

BeatSet Progression::candidatesFor(const Claim &quantifier) {
  BeatSet candidates = claims.schedules.all();
  for (Bdd node : bdds.nodesOf(quantifier.body)) {
    BddVariable variable = bdds[node].variable;
    const Claim &guard = claims[Claims::claimOf(variable)];
    if (guard.kind == Kind::In && guard.y == quantifier.y &&
        bdds.implies(quantifier.body, bdds.variable(variable)))
      candidates &= claims.beatSets[guard.beats];
  }
  return candidates;
}

} // namespace parley::logic
