#include "backend/derive/BoundFormula.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"

namespace parley {
namespace {

class BoundDescriber {
public:
  using Part = SubformulaId;

  BoundDescriber(llvm::ArrayRef<ChannelUse> uses, uint32_t bound, const EventNumber &tag,
                 FormulaWriter &writer, const Vocabulary &vocabulary)
      : uses(uses), bound(bound), tag(tag), writer(writer), vocabulary(vocabulary) {}

  Part run() && {
    if (bound == 0)
      return hasNoMessage();
    auto needsSlots = [](const ChannelUse &use) { return use.canFill || use.taggedSends; };
    if (llvm::any_of(uses, needsSlots))
      slot = writer.addNumber("Slot", bound);
    std::vector<Part> claims;
    for (const ChannelUse &use : llvm::make_filter_range(uses, needsSlots)) {
      Ends ends = endsOf(use.channel);
      claims.push_back(countsInTurn(ends.sends));
      claims.push_back(countsInTurn(ends.receives));
      if (use.canFill)
        claims.push_back(leavesRoom(ends));
      if (use.taggedSends)
        claims.push_back(keepsTags(use.taggedSends, ends));
    }
    claims.push_back(hasNoCycle());
    return writer.all(claims);
  }

private:
  struct Ends {
    ClassId sends;
    ClassId receives;
  };

  Ends endsOf(llvm::ArrayRef<ChannelId> channels) {
    std::vector<ClassItem> sends;
    std::vector<ClassItem> receives;
    for (ChannelId id : channels) {
      const Channel &channel = vocabulary.channels[id];
      Members sender = {channel.sender.index, 1};
      Members receiver = {channel.receiver.index, 1};
      sends.emplace_back(EventFilter{Event::Kind::Send, sender, receiver, channel.message});
      receives.emplace_back(EventFilter{Event::Kind::Receive, receiver, sender, channel.message});
    }
    return {writer.addClass(std::move(sends)), writer.addClass(std::move(receives))};
  }

  Part hasNoMessage() {
    ClassId sends = writer.addClass({EventFilter{Event::Kind::Send}});
    return writer.forall("x", sends, [&](BinderId) { return writer.truth(false); });
  }

  Part sameSlot(BinderId x, BinderId y) { return writer.agree(x, y, slot); }

  /// That the slot of `y` is one more than that of `x`, modulo the bound.
  Part hasNextSlot(BinderId x, BinderId y) {
    std::vector<Part> bits;
    for (auto [bit, set] : llvm::enumerate(slot)) {
      Part carries = writer.hasValue(x, llvm::ArrayRef(slot).take_front(bit), UINT32_MAX);
      Part sum = writer.iff(writer.in(x, set), writer.negation(carries));
      bits.push_back(writer.iff(writer.in(y, set), sum));
    }
    if (llvm::isPowerOf2_32(bound))
      return writer.all(bits);
    return writer.all(
        {writer.implies(writer.hasValue(x, slot, bound - 1), writer.hasValue(y, slot, 0)),
         writer.any({writer.hasValue(x, slot, bound - 1), writer.all(bits)})});
  }

  Part countsInTurn(ClassId events) {
    Part startsAtZero = writer.forall("y", events, [&](BinderId y) {
      Part isLater = writer.exists("x", events, [&](BinderId x) { return writer.before(x, y); });
      return writer.any({isLater, writer.hasValue(y, slot, 0)});
    });
    Part countsUp = writer.forall("x", events, [&](BinderId x) {
      return writer.forall("y", events, [&](BinderId y) {
        Part areApart = writer.exists("z", events, [&](BinderId z) {
          return writer.all({writer.before(x, z), writer.before(z, y)});
        });
        Part areNeighbours = writer.all({writer.before(x, y), writer.negation(areApart)});
        return writer.implies(areNeighbours, hasNextSlot(x, y));
      });
    });
    return writer.all({startsAtZero, countsUp});
  }

  /// Of two sends with one slot, the first is received without knowledge of the second.
  Part leavesRoom(Ends ends) {
    return writer.forall("x", ends.sends, [&](BinderId x) {
      return writer.forall("z", ends.sends, [&](BinderId z) {
        Part isReceived = writer.exists("y", ends.receives, [&](BinderId y) {
          return writer.all(
              {writer.before(x, y), writer.negation(writer.before(z, y)), sameSlot(x, y)});
        });
        return writer.implies(writer.all({writer.before(x, z), sameSlot(x, z)}), isReceived);
      });
    });
  }

  Part isMessage(BinderId x, BinderId y, Ends ends) {
    Part isSuperseded = writer.exists("z", ends.sends, [&](BinderId z) {
      return writer.all({writer.before(x, z), writer.before(z, y), sameSlot(x, z)});
    });
    return writer.all({writer.before(x, y), sameSlot(x, y), writer.negation(isSuperseded)});
  }

  Part keepsTags(ClassId taggedSends, Ends ends) {
    return writer.forall("x", taggedSends, [&](BinderId x) {
      return writer.forall("y", ends.receives, [&](BinderId y) {
        Part arePaired = isMessage(x, y, ends);
        return writer.implies(arePaired, writer.agree(x, y, tag));
      });
    });
  }

  /// Whether other channels, taken in either direction, also join its two processes.
  bool liesOnCycle(ChannelId id) const {
    llvm::IntEqClasses joined(vocabulary.processes.size());
    for (const ChannelUse &use : uses)
      if (const Channel &other = vocabulary.channels[use.channel]; use.channel != id)
        joined.join(other.sender.index, other.receiver.index);
    const Channel &channel = vocabulary.channels[id];
    return joined.findLeader(channel.sender.index) == joined.findLeader(channel.receiver.index);
  }

  Part makesRoomFor(BinderId receive, BinderId send) {
    std::vector<Part> channels;
    for (Ends ends : cyclicEnds)
      channels.push_back(
          writer.all({writer.in(receive, ends.receives), writer.in(send, ends.sends)}));
    return writer.all({writer.any(channels), sameSlot(receive, send),
                       writer.negation(writer.before(send, receive))});
  }

  /// That `goal` must wait for `send`, by way of at most `waits` full channels.
  Part holdsUp(BinderId send, BinderId goal, size_t waits, Ends any) {
    return writer.exists("r", any.receives, [&](BinderId receive) {
      std::vector<Part> ways = {makesRoomFor(receive, goal)};
      if (waits > 1)
        ways.push_back(writer.exists("s", any.sends, [&](BinderId next) {
          return writer.all({makesRoomFor(receive, next), holdsUp(next, goal, waits - 1, any)});
        }));
      return writer.all({writer.before(send, receive), writer.any(ways)});
    });
  }

  Part hasNoCycle() {
    std::vector<ChannelId> channels;
    llvm::DenseSet<ProcessId> senders;
    llvm::DenseSet<ProcessId> receivers;
    for (const ChannelUse &use : uses) {
      if (!use.canFill || !liesOnCycle(use.channel))
        continue;
      channels.push_back(use.channel);
      cyclicEnds.push_back(endsOf(use.channel));
      senders.insert(vocabulary.channels[use.channel].sender);
      receivers.insert(vocabulary.channels[use.channel].receiver);
    }
    // A cycle with one full channel is ruled out by `leavesRoom`.
    size_t waits = std::min(senders.size(), receivers.size());
    if (waits < 2)
      return writer.truth(true);
    if (waits > mostNestedProcesses)
      throw Undecided(tooManyProcesses());
    Ends any = endsOf(channels);
    return writer.forall("s", any.sends, [&](BinderId send) {
      return writer.negation(holdsUp(send, send, waits, any));
    });
  }

  llvm::ArrayRef<ChannelUse> uses;
  uint32_t bound;
  const EventNumber &tag;
  FormulaWriter &writer;
  const Vocabulary &vocabulary;
  EventNumber slot;
  /// Of the channels that can be full on a cycle.
  std::vector<Ends> cyclicEnds;
};

} // namespace

SubformulaId describeBound(llvm::ArrayRef<ChannelUse> uses, uint32_t bound, const EventNumber &tag,
                           FormulaWriter &writer, const Vocabulary &vocabulary) {
  return BoundDescriber(uses, bound, tag, writer, vocabulary).run();
}

std::string tooManyProcesses() {
  return "a sentence with 'final', or with a bound on a cycle of channels, is limited to " +
         std::to_string(mostNestedProcesses) + " processes";
}

} // namespace parley
