// Reads the schedules of a safe graph straight from its nodes. It needs no trace, so the width of a
// `par` costs little; but a choice holds back what lies behind it, and messages are only counted.

#pragma once

#include "backend/automata/Acceptor.h"
#include "backend/checks/Query.h"
#include "backend/graphs/agendas/Offers.h"
#include "ir/support/Interner.h"

namespace parley::agenda {

/// Whether counting the messages is enough, so that `Situations` reads nothing but schedules.
bool areAllParsLoose(const Graph &graph, const Vocabulary &vocabulary);

/// True only if `Situations` with no consensus reads exactly the schedules. Each choice is then
/// local, so all that lies behind it waits for one of its first events anyway.
bool readsAllSchedules(ObjectId graph, const Query &query);

class Situations : public Acceptor {
public:
  Situations(ObjectId graph, Consensus consensus, const Query &query);

  void initial(llvm::SmallVectorImpl<State> &out) override;
  void step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) override;
  bool accepts(State state) override;

  /// Appends the events that can happen, perhaps with repeats.
  void listOffers(State state, std::vector<Letter> &out);

  /// About how many bytes the states take.
  size_t footprint() const { return wordCount * sizeof(uint32_t); }
  /// Forgets all other states, and gives these new numbers.
  void keepOnly(llvm::MutableArrayRef<State> states);

private:
  State stateOf(const Situation &situation);
  Situation situationOf(State state) const;
  std::vector<Offer> offersIn(const Situation &situation);
  Situation after(Situation situation, const Offer &offer) const;

  Consensus consensus;
  const Liveness &liveness;
  const Vocabulary &vocabulary;
  Budget &budget;
  Agendas agendas;
  Interner situations;
  size_t wordCount = 0;
};

} // namespace parley::agenda
