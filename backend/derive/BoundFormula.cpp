#include "backend/derive/BoundFormula.h"

#include "backend/derive/ChannelCycles.h"

#include "llvm/ADT/DenseSet.h"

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

  /// For a receive and a send on one channel.
  Part makesRoomFor(BinderId receive, BinderId send) {
    return writer.all({sameSlot(receive, send), writer.negation(writer.before(send, receive))});
  }

  /// That `goal` must wait for `send`, by way of these full channels. The last is that of `goal`.
  Part holdsUpAlong(llvm::ArrayRef<ChannelId> channels, BinderId send, BinderId goal) {
    Ends ends = endsOf(channels.front());
    return writer.exists("r", ends.receives, [&](BinderId receive) {
      Part isLater = writer.before(send, receive);
      if (channels.size() == 1)
        return writer.all({isLater, makesRoomFor(receive, goal)});
      Part goesOn = writer.exists("s", ends.sends, [&](BinderId next) {
        return writer.all(
            {makesRoomFor(receive, next), holdsUpAlong(channels.drop_front(), next, goal)});
      });
      return writer.all({isLater, goesOn});
    });
  }

  Part avoids(const ChannelCycle &cycle) {
    return writer.forall("s", endsOf(cycle.back()).sends, [&](BinderId send) {
      return writer.negation(holdsUpAlong(cycle, send, send));
    });
  }

  /// The same by way of at most `waits` full channels, which may be any of those given.
  Part holdsUpAmong(llvm::ArrayRef<Ends> each, Ends any, size_t waits, BinderId send,
                    BinderId goal) {
    return writer.exists("r", any.receives, [&](BinderId receive) {
      auto frees = [&](BinderId waiting) {
        std::vector<Part> ways;
        for (Ends ends : each)
          ways.push_back(
              writer.all({writer.in(receive, ends.receives), writer.in(waiting, ends.sends)}));
        return writer.all({writer.any(ways), makesRoomFor(receive, waiting)});
      };
      std::vector<Part> ways = {frees(goal)};
      if (waits > 1)
        ways.push_back(writer.exists("s", any.sends, [&](BinderId next) {
          return writer.all({frees(next), holdsUpAmong(each, any, waits - 1, next, goal)});
        }));
      return writer.all({writer.before(send, receive), writer.any(ways)});
    });
  }

  /// This is short however many cycles there are, but far harder to decide than a list of them.
  Part avoidsEveryCycle(llvm::ArrayRef<ChannelId> channels) {
    std::vector<Ends> each;
    llvm::DenseSet<ProcessId> senders;
    for (ChannelId channel : channels) {
      each.push_back(endsOf(channel));
      senders.insert(vocabulary.channels[channel].sender);
    }
    if (senders.size() > mostNestedProcesses)
      throw Undecided(tooManyProcesses());
    Ends any = endsOf(channels);
    return writer.forall("s", any.sends, [&](BinderId send) {
      return writer.negation(holdsUpAmong(each, any, senders.size(), send, send));
    });
  }

  /// A cycle with just one full channel is ruled out by `leavesRoom`.
  Part hasNoCycle() {
    std::vector<ChannelId> all;
    std::vector<ChannelId> fillable;
    for (const ChannelUse &use : uses) {
      all.push_back(use.channel);
      if (use.canFill)
        fillable.push_back(use.channel);
    }
    fillable = channelsOnCycles(fillable, all, vocabulary, writer.budget);
    if (fillable.size() < 2)
      return writer.truth(true);
    auto cycles = findChannelCycles(fillable, all, mostNestedProcesses, vocabulary);
    if (!cycles)
      return avoidsEveryCycle(fillable);
    std::vector<Part> claims;
    for (const ChannelCycle &cycle : *cycles)
      claims.push_back(avoids(cycle));
    return writer.all(claims);
  }

  llvm::ArrayRef<ChannelUse> uses;
  uint32_t bound;
  const EventNumber &tag;
  FormulaWriter &writer;
  const Vocabulary &vocabulary;
  EventNumber slot;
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
