#include "backend/derive/implement/Shrink.h"

#include "backend/automata/Minimize.h"
#include "backend/automata/Product.h"
#include "backend/derive/implement/Reuse.h"

#include <numeric>

namespace parley::implement {
namespace {

/// By letter: a number that the receives, or the outcomes, that are to be merged have in common.
using Merging = std::vector<uint32_t>;

Merging noMerging(const Design &design) {
  Merging merging(design.letters.size());
  std::iota(merging.begin(), merging.end(), 0);
  return merging;
}

/// Letters and states together.
size_t weightOf(const Design &design) {
  size_t weight = design.letters.size();
  for (const auto &[process, machine] : design.machines)
    weight += machine.size();
  return weight;
}

class Shrinker {
public:
  Shrinker(Design design, const Vocabulary &vocabulary, Budget &budget)
      : design(std::move(design)), vocabulary(vocabulary), budget(budget) {}

  Design design;

  void apply(const Merging &merging) {
    std::vector<Letter> receives = receivesOfSends();
    TaggedLetters letters;
    llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> tags;
    llvm::DenseMap<uint32_t, uint32_t> tagCounts;
    std::vector<Letter> renamed;
    for (auto [letter, receive] : llvm::enumerate(receives)) {
      uint32_t message = design.letters[receive].event.index + 1;
      auto [entry, isNew] = tags.try_emplace({message, merging[receive]});
      if (isNew)
        entry->second = tagCounts[message]++;
      renamed.push_back(letters.letterOf(design.letters[letter].event, entry->second));
    }
    design.letters = std::move(letters);
    for (auto &[process, machine] : design.machines) {
      for (Nfa::StateData &state : machine.states)
        for (Move &move : state.moves)
          move.letter = renamed[move.letter];
      machine = compact(machine, budget);
    }
  }

  /// Merging in one machine shows what can be merged in the next, so it goes on while it helps.
  void mergeAll(llvm::function_ref<void()> alsoEachRound = nullptr) {
    for (size_t before = SIZE_MAX; weightOf(design) < before;) {
      before = weightOf(design);
      apply(alikeTags());
      mergeOutcomes();
      if (alsoEachRound)
        alsoEachRound();
    }
  }

private:
  /// By letter: the receive that takes a send, and for any other letter itself.
  std::vector<Letter> receivesOfSends() const {
    using Message = std::tuple<ChannelId, LabelId, uint32_t>;
    llvm::DenseMap<Message, Letter> receives;
    std::vector<std::pair<Letter, Message>> sends;
    for (Letter letter = 0; letter < design.letters.size(); ++letter) {
      TaggedEvent tagged = design.letters[letter];
      if (tagged.isOutcome())
        continue;
      const Event &event = vocabulary.events[tagged.event];
      Message message = {event.channel, event.label, tagged.tag};
      if (event.isReceive())
        receives[message] = letter;
      else if (event.isSend())
        sends.emplace_back(letter, message);
    }
    std::vector<Letter> result = noMerging(design);
    for (auto [send, message] : sends)
      result[send] = receives.at(message);
    return result;
  }

  /// One bisimulation over the states and the tags together, so that tags which only serve to pick
  /// one another are merged too. Two tags are alike if each state takes both or neither, to states
  /// that are alike. Each move goes through a vertex that points to its tag and to its target.
  Merging alikeTags() const {
    enum Color : uint8_t { MachineState, MoveVertex, FirstTag };
    std::vector<Letter> receives = receivesOfSends();
    Nfa all;
    all.states.resize(design.letters.size());
    std::vector<uint32_t> colors;
    for (Letter letter = 0; letter < design.letters.size(); ++letter) {
      EventId event = design.letters[letter].event;
      colors.push_back(FirstTag + (event ? event.index : vocabulary.events.size() + letter));
    }
    for (const auto &[process, machine] : design.machines) {
      State first = appendStates(all, machine);
      colors.resize(all.size(), MachineState);
      for (State state = first; state < first + machine.size(); ++state) {
        for (const Move &move : std::exchange(all.states[state].moves, {})) {
          State vertex = all.addState();
          all.addMove(state, 0, vertex);
          all.addMove(vertex, 0, move.target);
          all.addMove(vertex, 1, receives[move.letter]);
          EventId event = design.letters[move.letter].event;
          if (event && vocabulary.events[event].isReceive())
            all.addMove(move.letter, state, move.target);
        }
      }
      colors.resize(all.size(), MoveVertex);
    }
    Merging merging = bisimulationClasses(all, budget, colors).of;
    merging.resize(design.letters.size());
    return merging;
  }

  /// Two outcomes with the same ends in all the machines but one can be one.
  void mergeOutcomes() {
    for (const auto &[free, unused] : design.machines) {
      std::map<uint32_t, Letter> outcomes;
      for (Letter letter = 0; letter < design.letters.size(); ++letter)
        if (design.letters[letter].isOutcome())
          outcomes[design.letters[letter].tag] = letter;
      if (outcomes.size() == 1)
        return;
      std::map<uint32_t, std::vector<std::vector<State>>> otherEnds;
      for (const auto &[process, machine] : design.machines)
        if (process != free)
          for (auto &[outcome, states] : endsOf(machine, design.letters))
            otherEnds[outcome].push_back(std::move(states));

      Merging merging = noMerging(design);
      std::map<std::vector<std::vector<State>>, Letter> firsts;
      for (auto [outcome, letter] : outcomes)
        merging[letter] = firsts.emplace(otherEnds[outcome], letter).first->second;
      if (firsts.size() < outcomes.size())
        apply(merging);
    }
  }

  const Vocabulary &vocabulary;
  Budget &budget;
};

} // namespace

Design mergeTags(Design design, const Vocabulary &vocabulary, Budget &budget) {
  Shrinker shrinker(std::move(design), vocabulary, budget);
  shrinker.mergeAll();
  return std::move(shrinker.design);
}

Design reuseTags(Design design, const Vocabulary &vocabulary, Budget &budget) {
  Shrinker shrinker(std::move(design), vocabulary, budget);
  shrinker.mergeAll([&] { shrinker.apply(colorTags(shrinker.design, vocabulary, budget)); });
  return std::move(shrinker.design);
}

Design dropOutcomes(Design design, const Vocabulary &vocabulary, Budget &budget) {
  Merging merging = noMerging(design);
  for (auto [letter, number] : llvm::enumerate(merging))
    if (design.letters[letter].isOutcome())
      number = 0;
  Shrinker shrinker(std::move(design), vocabulary, budget);
  shrinker.apply(merging);
  shrinker.mergeAll();
  return std::move(shrinker.design);
}

} // namespace parley::implement
