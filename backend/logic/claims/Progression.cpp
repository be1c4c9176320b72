#include "backend/logic/claims/Progression.h"

namespace parley::logic {

using Kind = Claim::Kind;

Progression::Progression(Claims &claims) : claims(claims), bdds(claims.bdds) {
  bool seesMessages = claims.has(Kind::Before) || claims.has(Kind::Message);
  bool seesProcesses = seesMessages || claims.has(Kind::Next);
  Interner looks;
  std::vector<Letter> firstWithLook;
  for (auto [letter, beat] : llvm::enumerate(claims.schedules.beats)) {
    llvm::SmallVector<uint32_t, 16> look;
    if (seesProcesses) {
      look.push_back(beat.lanes.size());
      for (ProcessId lane : beat.lanes)
        look.push_back(lane.index);
    }
    if (seesMessages)
      look.append({beat.event.channel.index, beat.event.peer.index, beat.ahead});
    for (BeatSetId set : claims.beatSets.ids())
      if (claims.beatSets[set].test(letter))
        look.push_back(set.index);
    auto [id, isNew] = looks.intern(look);
    if (isNew)
      firstWithLook.push_back(letter);
    standIns.push_back(firstWithLook[id]);
  }
}

Bdd Progression::after(Bdd state, Letter letter) {
  if (isConstant(state))
    return state;
  if (auto known = moves.find({state, letter}); known != moves.end())
    return known->second;

  Bdds::Node top = bdds[state];
  Bdd result = bddFalse;
  if (top.low == bddFalse && top.high == bddTrue) {
    result = claimAfter(state, letter);
  } else {
    Bdd condition = after(bdds.variable(top.variable), letter);
    Bdd high = condition == bddFalse ? bddFalse : after(top.high, letter);
    Bdd low = condition == bddTrue ? bddFalse : after(top.low, letter);
    result = bdds.ifThenElse(condition, high, low);
  }
  return moves[{state, letter}] = result;
}

Bdd Progression::claimAfter(Bdd self, Letter letter) {
  const Claim &claim = claims[Claims::claimOf(bdds[self].variable)];
  if (claim.kind < Kind::Exists)
    return atomAfter(claim, self, letter);
  llvm::SmallDenseMap<Bdd, Bdd, 8> done;
  return quantify(claim, after(claim.body, letter), done);
}

/// The bits of the bound variables are the last bits in `body`, as their levels are the highest.
Bdd Progression::quantify(const Claim &quantifier, Bdd body,
                          llvm::SmallDenseMap<Bdd, Bdd, 8> &done) {
  if (isConstant(body))
    return body;
  if (auto known = done.find(body); known != done.end())
    return known->second;

  Bdds::Node top = bdds[body];
  Bdd result = bddFalse;
  if (!Claims::isBit(top.variable)) {
    result = claims.exists(quantifier.kind, quantifier.y, body, quantifier.origin);
  } else if (top.variable < quantifier.y) {
    Bdd low = quantify(quantifier, top.low, done);
    result = bdds.node(top.variable, low, quantify(quantifier, top.high, done));
  } else if (quantifier.kind == Kind::Exists) {
    result = bdds.either(top.high, quantify(quantifier, top.low, done));
  } else {
    Bdd low = quantify(quantifier, top.low, done);
    result = bdds.either(low, quantify(quantifier, top.high, done));
  }
  return done[body] = result;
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
  if (!beat.event.isReceive() || beat.event.channel != claim.channel)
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

} // namespace parley::logic
