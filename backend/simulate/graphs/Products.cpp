#include "backend/simulate/graphs/Products.h"

#include "backend/products/Facts.h"
#include "backend/simulate/graphs/Async.h"
#include "ir/support/Text.h"

namespace parley::simulate {
namespace {

class ProductSimulation final : public Simulation {
public:
  ProductSimulation(const products::Lockstep &lockstep, const Query &query)
      : lacksWords(lockstep.doubt.has_value()) {
    copies.channels = query.vocabulary().channels;
    for (const products::Beat &beat : lockstep.beats)
      addCopies(beat, query.vocabulary());
    trace.states.resize(lockstep.automaton.size());
    for (auto [state, data] : llvm::enumerate(lockstep.automaton.states)) {
      trace.states[state].accepting = data.accepting;
      for (const Move &move : data.moves) {
        if (move.letter == epsilon)
          trace.addMove(state, epsilon, move.target);
        else
          addChain(state, groups[lockstep.beats[move.letter].id.index], move.target);
      }
    }
    inner = simulateTrace(trace, copies, query.budget);
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    for (auto [count, letter] : llvm::enumerate(letters)) {
      auto group = groups.find(letter);
      if (group == groups.end() || !inner->allows(group->second))
        return count;
      inner->take(group->second);
    }
    return letters.size();
  }

  std::vector<Letter> enabled() override {
    std::vector<Letter> letters;
    for (const auto &[letter, group] : groups)
      if (inner->allows(group))
        letters.push_back(letter);
    return letters;
  }

  bool isComplete() override { return inner->isComplete(); }

  llvm::StringRef doubt() const override {
    return lacksWords ? "the views share actions of several processes" : "";
  }

private:
  void addCopies(const products::Beat &beat, const Vocabulary &vocabulary) {
    std::vector<Letter> &group = groups[beat.id.index];
    if (group.empty()) {
      for (ProcessId lane : beat.lanes) {
        Event copy = vocabulary.events[beat.id];
        copy.process = lane;
        group.push_back(copies.events.add(copy).index);
      }
    }
    auto isOn = [&](Letter letter, ProcessId lane) {
      return copies.events[EventId(letter)].process == lane;
    };
    if (!std::ranges::equal(group, beat.lanes, isOn))
      throw Undecided("it has no graph, and either view can do " +
                      quote(vocabulary.spell(beat.id)) + " alone");
  }

  void addChain(State source, llvm::ArrayRef<Letter> letters, State target) {
    for (Letter letter : letters.drop_back()) {
      State next = trace.addState();
      trace.addMove(std::exchange(source, next), letter, next);
    }
    trace.addMove(source, letters.back(), target);
  }

  bool lacksWords;
  /// Has only the events of the copies, and the channels.
  Vocabulary copies;
  /// By event: its copies.
  std::map<Letter, std::vector<Letter>> groups;
  Nfa trace;
  std::unique_ptr<TraceSimulation> inner;
};

} // namespace

std::unique_ptr<Simulation> simulateProduct(ObjectId product, const Query &query) {
  return std::make_unique<ProductSimulation>(products::pairingOf(product, query).lockstep, query);
}

} // namespace parley::simulate
