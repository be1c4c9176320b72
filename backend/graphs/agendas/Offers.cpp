#include "backend/graphs/agendas/Offers.h"

#include "llvm/ADT/SetVector.h"

namespace parley::agenda {
namespace {

/// Goes through an agenda from left to right.
class OfferFinder {
public:
  OfferFinder(const Situation &situation, Consensus consensus, Agendas &agendas,
              const Vocabulary &vocabulary)
      : situation(situation), consensus(consensus), agendas(agendas), vocabulary(vocabulary) {
    for (auto [place, item] : llvm::enumerate(situation.agenda))
      visit(place, item);
  }

  std::vector<Offer> offers;

private:
  using Processes = llvm::SmallSetVector<ProcessId, 8>;
  struct Par {
    size_t begin;
    Processes busyBefore;
    Processes busyAfter;
  };

  void visit(size_t place, Item item) {
    size_t parBefore = std::exchange(closed, place + 1);
    switch (item.kind) {
    case Item::Kind::Event:
      if (canHappen(EventId(item.index)))
        offers.push_back({EventId(item.index), place});
      busy.insert(vocabulary.events[EventId(item.index)].process);
      break;
    case Item::Kind::Sequel:
      // To skip a choice is to decide it, which may need a consensus too.
      if ((lastUnskippable && *lastUnskippable >= parBefore) || !offerChoice(place, parBefore) ||
          !agendas.waysAfter(NodeId(item.index)).canSkip)
        lastUnskippable = place;
      break;
    case Item::Kind::Open:
      pars.push_back({place, busy});
      break;
    case Item::Kind::Border:
      pars.back().busyAfter.insert_range(std::exchange(busy, pars.back().busyBefore));
      break;
    case Item::Kind::Close:
      busy.insert_range(pars.back().busyAfter);
      closed = pars.back().begin;
      pars.pop_back();
      break;
    }
  }

  bool canHappen(EventId id) const {
    const Event &event = vocabulary.events[id];
    return !busy.contains(event.process) &&
           (!event.isReceive() || situation.lengths.contains(event.channel));
  }

  /// Whether the channel has a message once all the events of the agenda have happened.
  bool willHoldMessage(ChannelId channel) const {
    auto entry = situation.lengths.find(channel);
    int64_t length = entry == situation.lengths.end() ? 0 : entry->second;
    for (Item item : situation.agenda)
      if (item.kind == Item::Kind::Event &&
          vocabulary.events[EventId(item.index)].channel == channel)
        length += vocabulary.events[EventId(item.index)].isSend() ? 1 : -1;
    return length > 0;
  }

  /// Gives false, and offers nothing, if the choice must wait for a consensus.
  bool offerChoice(size_t place, size_t skipsFrom) {
    size_t offersBefore = offers.size();
    for (const Agendas::Way &way : agendas.waysAfter(NodeId(situation.agenda[place].index)).ways) {
      Processes begun;
      for (size_t index = way.begin; index < way.end; ++index) {
        EventId id(way.items[index].index);
        const Event &event = vocabulary.events[id];
        if (!begun.insert(event.process))
          continue;
        if (canHappen(id)) {
          offers.push_back({id, place, &way, index, skipsFrom});
        } else if (consensus == Consensus::Needed &&
                   (!event.isReceive() || willHoldMessage(event.channel))) {
          // It is a first event: were it the receive of a send in the same node, it would not be.
          offers.resize(offersBefore);
          return false;
        }
      }
    }
    return true;
  }

  const Situation &situation;
  Consensus consensus;
  Agendas &agendas;
  const Vocabulary &vocabulary;
  /// The processes that have an event to do before the present item.
  Processes busy;
  std::vector<Par> pars;
  /// Where the `par` just before the next item began, or if there is none, that item.
  size_t closed = 0;
  std::optional<size_t> lastUnskippable;
};

} // namespace

std::vector<Offer> findOffers(const Situation &situation, Consensus consensus, Agendas &agendas,
                              const Vocabulary &vocabulary) {
  return OfferFinder(situation, consensus, agendas, vocabulary).offers;
}

} // namespace parley::agenda
