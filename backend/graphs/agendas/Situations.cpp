#include "backend/graphs/agendas/Situations.h"

#include "backend/graphs/Analyses.h"
#include "ir/graph/Structure.h"
#include "ir/support/Forget.h"
#include "passes/graph/Pars.h"
#include "passes/graph/choices/LocalChoice.h"

namespace parley::agenda {
namespace {

/// An item is kept in one word, with its kind in the lowest bits.
constexpr unsigned kindBits = 3;

} // namespace

bool areAllParsLoose(const Graph &graph, const Vocabulary &vocabulary) {
  Pars pars(graph, vocabulary);
  return llvm::all_of(llvm::drop_begin(graph.branches), [&](const Branch &branch) {
    return pars.isLoose(pars.outermostAround(branch.start));
  });
}

bool readsAllSchedules(ObjectId graph, const Query &query) {
  struct Reading {
    bool isExact;
  };
  const Liveness &liveness = livenessOf(graph, query);
  const Vocabulary &vocabulary = query.vocabulary();
  // A message that is in transit at a choice could be received behind it.
  auto hasOnlyArrows = [&](const Node &node) {
    return hasWholeArrows(node, vocabulary, /*allowHalves=*/false);
  };
  auto judge = [&] {
    return Reading{llvm::all_of(liveness.graph.nodes, hasOnlyArrows) &&
                   areAllParsLoose(liveness.graph, vocabulary) &&
                   areChoicesSurelyLocal(liveness, vocabulary, query.budget)};
  };
  return query.workspace.cached<Reading>(graph, judge).isExact;
}

Situations::Situations(ObjectId graph, Consensus consensus, const Query &query)
    : consensus(consensus), liveness(livenessOf(graph, query)), vocabulary(query.vocabulary()),
      budget(query.budget), agendas(liveness) {}

void Situations::initial(llvm::SmallVectorImpl<State> &out) {
  if (NodeId start = liveness.graph.start(); liveness.canFinish(start))
    out.push_back(stateOf({agendas.unfold({{Item::Kind::Sequel, start.index}})}));
}

void Situations::step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) {
  Situation situation = situationOf(state);
  for (const Offer &offer : offersIn(situation))
    if (offer.event.index == letter)
      out.push_back(stateOf(after(situation, offer)));
}

bool Situations::accepts(State state) {
  return llvm::none_of(situationOf(state).agenda, [&](Item item) {
    return item.kind == Item::Kind::Event ||
           (item.kind == Item::Kind::Sequel && !agendas.waysAfter(NodeId(item.index)).canSkip);
  });
}

void Situations::listOffers(State state, std::vector<Letter> &out) {
  for (const Offer &offer : offersIn(situationOf(state)))
    out.push_back(offer.event.index);
}

void Situations::keepOnly(llvm::MutableArrayRef<State> states) {
  forgetAllBut(states, situations);
  wordCount = 0;
}

State Situations::stateOf(const Situation &situation) {
  std::vector<uint32_t> words = {uint32_t(situation.lengths.size())};
  for (auto [channel, length] : situation.lengths)
    llvm::append_values(words, channel.index, length);
  for (Item item : situation.agenda)
    words.push_back(item.index << kindBits | uint32_t(item.kind));
  auto [state, isNew] = situations.intern(words);
  wordCount += isNew ? words.size() : 0;
  return state;
}

Situation Situations::situationOf(State state) const {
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

std::vector<Offer> Situations::offersIn(const Situation &situation) {
  budget.check();
  return findOffers(situation, consensus, agendas, vocabulary);
}

Situation Situations::after(Situation situation, const Offer &offer) const {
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

} // namespace parley::agenda
