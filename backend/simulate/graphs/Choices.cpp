#include "backend/simulate/graphs/Choices.h"

#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/agendas/Situations.h"
#include "backend/simulate/StateSets.h"
#include "backend/simulate/graphs/Async.h"
#include "ir/support/Sorted.h"

namespace parley::simulate {
namespace {

using agenda::Consensus;

class ChoiceSimulation final : public Simulation, private Machine {
public:
  ChoiceSimulation(ObjectId graph, Consensus consensus, const Query &query)
      : situations(graph, consensus, query), sets(*this) {
    llvm::SmallVector<State> first;
    situations.initial(first);
    current = sets.add({first.begin(), first.end()});
    if (!agenda::areAllParsLoose(query.module()[graph].as<Graph>(), query.vocabulary()))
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
      situations.listOffers(state, letters);
    sortAndDropRepeats(letters);
    if (!async)
      return letters;
    std::vector<Letter> both = async->enabled();
    llvm::erase_if(both, [&](Letter letter) { return !llvm::binary_search(letters, letter); });
    return both;
  }

  bool isComplete() override {
    return llvm::any_of(sets[current], [&](State state) { return situations.accepts(state); }) &&
           (!async || async->isComplete());
  }

private:
  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override {
    llvm::SmallVector<State> targets;
    situations.stepAll(states, letter, targets);
    llvm::append_range(out, targets);
  }

  size_t footprint() const override { return situations.footprint(); }
  void keepOnly(llvm::MutableArrayRef<State> states) override { situations.keepOnly(states); }

  agenda::Situations situations;
  StateSets sets;
  StateSets::SetId current = StateSets::empty;
  /// Knows which interleavings of a `par` keep the channels in order.
  std::unique_ptr<Simulation> async;
};

} // namespace

std::unique_ptr<Simulation> simulateChoices(ObjectId graph, Mode mode, const Query &query) {
  requireSafe(graph, query);
  return std::make_unique<ChoiceSimulation>(
      graph, mode == Mode::Consensus ? Consensus::Needed : Consensus::Needless, query);
}

} // namespace parley::simulate
