#include "backend/simulate/graphs/Choices.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/simulate/StateSets.h"
#include "backend/simulate/graphs/Agenda.h"
#include "backend/simulate/graphs/Async.h"
#include "ir/graph/Structure.h"
#include "ir/support/Forget.h"
#include "passes/graph/Pars.h"
#include "passes/graph/choices/LocalChoice.h"

#include "llvm/ADT/SetVector.h"

namespace parley::simulate {
namespace {

struct Situation {
  Agenda agenda;
  /// Of the channels that are not empty.
  std::map<ChannelId, uint32_t> lengths;
};

/// An event that can happen.
struct Offer {
  EventId event;
  /// The item that is the event, or else the sequel that it decides.
  size_t place;
  /// The way that it then takes, and its place in that.
  const Agendas::Way *way = nullptr;
  size_t placeInWay = 0;
  /// The sequels from here to `place` are in a `par` that it leaves, and are skipped.
  size_t skipsFrom = 0;
};

/// Goes through an agenda from left to right.
class OfferFinder {
public:
  OfferFinder(const Situation &situation, Mode mode, Agendas &agendas, const Vocabulary &vocabulary)
      : situation(situation), mode(mode), agendas(agendas), vocabulary(vocabulary) {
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
        } else if (mode == Mode::Consensus &&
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
  Mode mode;
  Agendas &agendas;
  const Vocabulary &vocabulary;
  /// The processes that have an event to do before the present item.
  Processes busy;
  std::vector<Par> pars;
  /// Where the `par` just before the next item began, or if there is none, that item.
  size_t closed = 0;
  std::optional<size_t> lastUnskippable;
};

bool areAllParsLoose(const Graph &graph, const Vocabulary &vocabulary) {
  Pars pars(graph, vocabulary);
  return llvm::all_of(llvm::drop_begin(graph.branches), [&](const Branch &branch) {
    return pars.isLoose(pars.outermostAround(branch.start));
  });
}

class ChoiceSimulation final : public Simulation, private Machine {
public:
  ChoiceSimulation(ObjectId graph, Mode mode, const Query &query)
      : mode(mode), vocabulary(query.vocabulary()), budget(query.budget),
        agendas(livenessOf(graph, query)), sets(*this) {
    const Liveness &liveness = livenessOf(graph, query);
    NodeId start = liveness.graph.start();
    if (liveness.canFinish(start))
      current = sets.add({stateOf({agendas.unfold({{Item::Kind::Sequel, start.index}})})});
    if (!areAllParsLoose(liveness.graph, vocabulary))
      async = simulateAsync(graph, query);
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    for (auto [count, letter] : llvm::enumerate(letters)) {
      StateSets::SetId next = sets.step(current, letter);
      if (next == StateSets::empty || (async && async->take(letter) == 0))
        return count;
      current = next;
      sets.trim(current);
    }
    return letters.size();
  }

  std::vector<Letter> enabled() override {
    std::vector<Letter> letters;
    for (State state : sets[current])
      for (const Offer &offer : offersIn(situationOf(state)))
        letters.push_back(offer.event.index);
    llvm::sort(letters);
    if (!async)
      return {letters.begin(), llvm::unique(letters)};
    std::vector<Letter> both = async->enabled();
    llvm::erase_if(both, [&](Letter letter) { return !llvm::binary_search(letters, letter); });
    return both;
  }

  bool isComplete() override {
    auto holdsUp = [&](Item item) {
      return item.kind == Item::Kind::Event ||
             (item.kind == Item::Kind::Sequel && !agendas.waysAfter(NodeId(item.index)).canSkip);
    };
    auto isAtEnd = [&](State state) { return llvm::none_of(situationOf(state).agenda, holdsUp); };
    return llvm::any_of(sets[current], isAtEnd) && (!async || async->isComplete());
  }

private:
  static constexpr unsigned kindBits = 3;

  State stateOf(const Situation &situation) {
    std::vector<uint32_t> words = {uint32_t(situation.lengths.size())};
    for (auto [channel, length] : situation.lengths)
      llvm::append_values(words, channel.index, length);
    for (Item item : situation.agenda)
      words.push_back(item.index << kindBits | uint32_t(item.kind));
    auto [state, isNew] = situations.intern(words);
    wordCount += isNew ? words.size() : 0;
    return state;
  }

  Situation situationOf(State state) const {
    Situation situation;
    Interner::Words words = situations[state];
    for (uint32_t count = words.consume_front(); count > 0; --count) {
      situation.lengths[ChannelId(words[0])] = words[1];
      words = words.drop_front(2);
    }
    for (uint32_t word : words)
      situation.agenda.push_back({Item::Kind(word % (1 << kindBits)), word >> kindBits});
    return situation;
  }

  std::vector<Offer> offersIn(const Situation &situation) {
    budget.check();
    return OfferFinder(situation, mode, agendas, vocabulary).offers;
  }

  Situation after(Situation situation, const Offer &offer) const {
    Agenda &agenda = situation.agenda;
    auto place = agenda.erase(agenda.begin() + offer.place);
    if (offer.way) {
      place = agenda.insert(place, offer.way->items.begin(), offer.way->items.end());
      agenda.erase(place + offer.placeInWay);
      place = agenda.begin() + offer.place;
      auto isSequel = [](Item item) { return item.kind == Item::Kind::Sequel; };
      agenda.erase(std::remove_if(agenda.begin() + offer.skipsFrom, place, isSequel), place);
    }
    agenda = agendas.unfold(std::move(agenda));

    const Event &event = vocabulary.events[offer.event];
    if (event.isSend())
      ++situation.lengths[event.channel];
    else if (event.isReceive() && --situation.lengths[event.channel] == 0)
      situation.lengths.erase(event.channel);
    return situation;
  }

  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override {
    for (State state : states) {
      Situation situation = situationOf(state);
      for (const Offer &offer : offersIn(situation))
        if (offer.event.index == letter)
          out.push_back(stateOf(after(situation, offer)));
    }
  }

  size_t footprint() const override { return wordCount * sizeof(uint32_t); }

  void keepOnly(llvm::MutableArrayRef<State> states) override {
    forgetAllBut(states, situations);
    wordCount = 0;
  }

  Mode mode;
  const Vocabulary &vocabulary;
  Budget &budget;
  Agendas agendas;
  Interner situations;
  size_t wordCount = 0;
  StateSets sets;
  StateSets::SetId current = StateSets::empty;
  /// An agenda does not know which interleavings of a `par` that is not loose keep the channels in
  /// order.
  std::unique_ptr<Simulation> async;
};

} // namespace

std::unique_ptr<Simulation> simulateChoices(ObjectId graph, Mode mode, const Query &query) {
  requireSafe(graph, query);
  return std::make_unique<ChoiceSimulation>(graph, mode, query);
}

bool doChoicesHoldNothingBack(ObjectId graph, const Query &query) {
  const Liveness &liveness = livenessOf(graph, query);
  const Vocabulary &vocabulary = query.vocabulary();
  // A message that is in transit at a choice could be received behind it.
  auto hasOnlyArrows = [&](const Node &node) {
    return hasWholeArrows(node, vocabulary, /*allowHalves=*/false);
  };
  return llvm::all_of(liveness.graph.nodes, hasOnlyArrows) &&
         areAllParsLoose(liveness.graph, vocabulary) &&
         findNonLocalChoices(liveness, vocabulary, query.budget, 1).empty();
}

} // namespace parley::simulate
