#include "backend/logic/tracks/Readers.h"

#include "ir/support/Sorted.h"

namespace parley::logic {
namespace {

using Words = Interner::Words;

class TruthReader final : public TrackReader {
public:
  Settled begin(Memory &) override { return true; }
  Settled read(Words, Reading, Memory &) override { return true; }
};

class ClassReader final : public TrackReader {
public:
  ClassReader(Tracks x, const BeatSet &beats) : x(x), beats(beats) {}

  Settled read(Words, Reading reading, Memory &) override {
    return reading.here & x ? Settled(beats.test(reading.letter)) : std::nullopt;
  }

private:
  Tracks x;
  const BeatSet &beats;
};

/// `x in y` and `x == y` are both settled at the event x.
class MemberReader final : public TrackReader {
public:
  MemberReader(Tracks x, Tracks y) : x(x), y(y) {}

  Settled read(Words, Reading reading, Memory &) override {
    return reading.here & x ? Settled((reading.here & y) != 0) : std::nullopt;
  }

private:
  Tracks x;
  Tracks y;
};

/// Once x has happened, the memory is its leads.
class OrderReader final : public TrackReader {
public:
  using Kind = Subformula::Kind;

  OrderReader(Kind kind, Tracks x, Tracks y, llvm::ArrayRef<Beat> beats, const Influence *influence)
      : kind(kind), x(x), y(y), beats(beats), influence(influence) {}

  Settled read(Words memory, Reading reading, Memory &next) override {
    Leads leads;
    for (; !memory.empty(); memory = memory.drop_front(2))
      leads.push_back({memory[0], memory[1]});
    const Beat &beat = beats[reading.letter];
    bool isX = reading.here & x;
    bool isReached = passOver(beat, leads);
    if (reading.here & y)
      return isReached || (isX && kind == Kind::AtMost);

    bool spreads = isX || (isReached && influence);
    if (spreads && kind != Kind::Next)
      addReceiveOf(beat, leads);
    if (spreads && kind != Kind::Message)
      addLanesOf(beat, leads);
    if (leads.empty())
      return isX || isReached ? Settled(false) : std::nullopt;
    if (influence && influence->widen(reading.target, leads))
      return true;
    for (Lead lead : leads)
      next.append({lead.owner, lead.ahead});
    return std::nullopt;
  }

private:
  Kind kind;
  Tracks x;
  Tracks y;
  llvm::ArrayRef<Beat> beats;
  /// Null for `next` and `->`, which take just one step.
  const Influence *influence;
};

/// The product construction.
class ConnectiveReader final : public TrackReader {
public:
  ConnectiveReader(bool isAnd, SignedAutomaton left, SignedAutomaton right)
      : isAnd(isAnd), left(left), right(right) {}

  Settled begin(Memory &next) override { return pair(left.initial(), right.initial(), next); }
  Settled read(Words memory, Reading reading, Memory &next) override {
    return pair(left.next(memory[0], reading), right.next(memory[1], reading), next);
  }
  bool accepts(Words memory) override {
    bool first = left.accepts(memory[0]);
    bool second = right.accepts(memory[1]);
    return isAnd ? first && second : first == second;
  }

private:
  Settled pair(State first, State second, Memory &next) const {
    if (isAnd && std::min(first, second) == TrackAutomaton::no)
      return false;
    if (TrackAutomaton::isSettled(first) && TrackAutomaton::isSettled(second))
      return first == second;
    next.append({first, second});
    return std::nullopt;
  }

  bool isAnd;
  SignedAutomaton left;
  SignedAutomaton right;
};

/// The subset construction. A member is twice a state of the body, plus one if it still waits for
/// the variable's event.
class ExistsReader final : public TrackReader {
public:
  ExistsReader(FreeTracks variable, SignedAutomaton body) : variable(variable), body(body) {}

  Settled begin(Memory &next) override {
    add(body.initial(), /*waits=*/variable.events != 0, next);
    return close(next);
  }

  Settled read(Words memory, Reading reading, Memory &next) override {
    Reading marked = reading;
    marked.here |= variable.all;
    for (uint32_t member : memory) {
      bool waits = member % 2;
      add(body.next(member / 2, reading), waits, next);
      if (waits || variable.events == 0)
        add(body.next(member / 2, marked), /*waits=*/false, next);
    }
    return close(next);
  }

  bool accepts(Words memory) override {
    return llvm::any_of(
        memory, [&](uint32_t member) { return member % 2 == 0 && body.accepts(member / 2); });
  }

private:
  static void add(State state, bool waits, Memory &members) {
    if (state != TrackAutomaton::no)
      members.push_back(2 * state + waits);
  }

  static Settled close(Memory &members) {
    if (members.empty() || llvm::is_contained(members, 2 * TrackAutomaton::yes))
      return !members.empty();
    sortAndDropRepeats(members);
    return std::nullopt;
  }

  FreeTracks variable;
  SignedAutomaton body;
};

} // namespace

std::unique_ptr<TrackReader> readTruth() { return std::make_unique<TruthReader>(); }

std::unique_ptr<TrackReader> readClass(Tracks x, const BeatSet &beats) {
  return std::make_unique<ClassReader>(x, beats);
}

std::unique_ptr<TrackReader> readRelation(Subformula::Kind kind, Tracks x, Tracks y,
                                          llvm::ArrayRef<Beat> beats) {
  if (kind == Subformula::Kind::InSet || kind == Subformula::Kind::Equal)
    return std::make_unique<MemberReader>(x, y);
  return std::make_unique<OrderReader>(kind, x, y, beats, nullptr);
}

std::unique_ptr<TrackReader> readCausality(Subformula::Kind kind, Tracks x, Tracks y,
                                           llvm::ArrayRef<Beat> beats, const Influence &influence) {
  return std::make_unique<OrderReader>(kind, x, y, beats, &influence);
}

std::unique_ptr<TrackReader> readConnective(Subformula::Kind kind, SignedAutomaton left,
                                            SignedAutomaton right) {
  return std::make_unique<ConnectiveReader>(kind == Subformula::Kind::And, left, right);
}

std::unique_ptr<TrackReader> readExists(FreeTracks variable, SignedAutomaton body) {
  return std::make_unique<ExistsReader>(variable, body);
}

} // namespace parley::logic
