#include "backend/logic/patterns/Layers.h"

#include "backend/logic/Reschedule.h"
#include "backend/logic/patterns/Floors.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Interner.h"

#include <algorithm>
#include <deque>
#include <queue>

namespace parley::logic {
namespace {

/// The automaton that guesses layers. A state is the set of one-event layers that are still empty,
/// followed by the floors.
class Guesser {
public:
  struct Guess {
    uint32_t layer;
    uint32_t state;
  };
  static constexpr uint32_t initial = 0;

  Guesser(const Schedules &schedules, std::vector<Layer> product, const LayerOptions &options)
      : schedules(schedules), layers(std::move(product)), bound(options.bound),
        unseen(options.unseen) {
    unseen.resize(schedules.beats.size());
    llvm::SmallVector<uint32_t> singles;
    for (auto [index, layer] : llvm::enumerate(layers)) {
      if (!layer.repeats)
        singles.push_back(index);
      fillers.push_back(schedules.processesOf(layer.beats));
    }
    states.intern(emptySets.intern(singles).id);
  }

  uint32_t emptySetOf(uint32_t state) const { return states[state].front(); }
  size_t emptyCount(uint32_t state) const { return emptySets[emptySetOf(state)].size(); }
  /// For two states with the same empty layers.
  bool covers(uint32_t loose, uint32_t tight) const {
    return loose == tight ||
           Floors::allowsAllOf(states[loose].drop_front(), states[tight].drop_front());
  }

  /// Valid until the next call.
  llvm::ArrayRef<Guess> guesses(uint32_t state, Letter letter) {
    auto [known, isNew] = moves.try_emplace({state, letter});
    if (isNew)
      addGuesses(state, letter, known->second);
    return known->second;
  }

private:
  void addGuesses(uint32_t state, Letter letter, llvm::SmallVectorImpl<Guess> &out) {
    const Beat &beat = schedules.beats[letter];
    const Floors before(states[state].drop_front(), bound);
    llvm::ArrayRef<uint32_t> empty = emptySets[emptySetOf(state)];
    auto guess = [&](uint32_t layer, bool fills) {
      Floors floors = before;
      floors.place(beat, layer, fills ? layer + 1 : layer);
      llvm::SmallVector<uint32_t> stillEmpty(empty);
      if (fills)
        llvm::erase(stillEmpty, layer);
      if (!llvm::all_of(stillEmpty, [&](uint32_t single) { return canFill(single, floors); }))
        return;
      llvm::SmallVector<uint32_t, 32> words = {emptySets.intern(stillEmpty).id};
      floors.appendWords(words);
      out.push_back({layer, states.intern(words).id});
    };
    if (unseen.test(letter))
      return guess(before.lowestFor(beat), /*fills=*/false);

    uint32_t highest = std::min<uint32_t>(before.highestFor(beat), layers.size() - 1);
    bool wantsRepeated = true;
    for (uint32_t layer = before.lowestFor(beat); layer <= highest; ++layer) {
      bool repeats = layers[layer].repeats;
      if (!layers[layer].beats.test(letter) ||
          !(repeats ? wantsRepeated : std::ranges::binary_search(empty, layer)))
        continue;
      // The lowest repeated layer that fits leaves the most freedom.
      wantsRepeated = wantsRepeated && (!repeats || before.isEarly(beat));
      guess(layer, /*fills=*/!repeats);
    }
  }

  bool canFill(uint32_t layer, const Floors &floors) const {
    return llvm::any_of(fillers[layer].set_bits(), [&](unsigned process) {
      return floors.lowestOn(ProcessId(process)) <= layer;
    });
  }

  const Schedules &schedules;
  std::vector<Layer> layers;
  std::optional<uint32_t> bound;
  BeatSet unseen;
  /// By layer: the processes that have an event for it.
  std::vector<llvm::BitVector> fillers;
  Interner emptySets;
  Interner states;
  llvm::DenseMap<std::pair<uint32_t, Letter>, llvm::SmallVector<Guess, 2>> moves;
};

class LayerSearch {
public:
  struct Entry {
    State place;
    uint32_t state;
    uint32_t parent;
    uint32_t layer;
    /// Null at the start.
    const Move *move;
    bool isDone = false;
  };

  LayerSearch(const Nfa &model, Guesser &guesser, Budget &budget)
      : model(model), guesser(guesser), budget(budget) {}

  /// The entries of a short accepting path, without the silent ones.
  std::optional<std::vector<Entry>> run(bool endsAnywhere) {
    offer({Nfa::initial, Guesser::initial, 0, 0, nullptr});
    while (!byDepth.empty()) {
      uint32_t index = takeNext();
      if (std::exchange(entries[index].isDone, true))
        continue;
      Entry from = entries[index];
      if (guesser.emptyCount(from.state) == 0 &&
          (endsAnywhere || model.states[from.place].accepting))
        return pathTo(index);
      if (!llvm::is_contained(antichainOf(from), from.state))
        continue;
      for (const Move &move : model.states[from.place].moves) {
        if (move.letter == epsilon)
          offer({move.target, from.state, index, 0, &move});
        else
          for (auto [layer, state] : guesser.guesses(from.state, move.letter))
            offer({move.target, state, index, layer, &move});
      }
    }
    return std::nullopt;
  }

private:
  /// Breadth first gives short witnesses, but may be slow to give any. So a long search gives every
  /// other turn to the newest of the states that have filled the most layers.
  uint32_t takeNext() {
    constexpr size_t shortSearch = 5'000;
    ++turn;
    if (turn > shortSearch && turn % 2 == 0 && !byProgress.empty()) {
      uint32_t index = byProgress.top().second;
      byProgress.pop();
      return index;
    }
    uint32_t index = byDepth.front();
    byDepth.pop_front();
    return index;
  }

  /// The loosest states met at the entry's place, with its empty layers.
  llvm::SmallVectorImpl<uint32_t> &antichainOf(const Entry &entry) {
    return antichains[{entry.place, guesser.emptySetOf(entry.state)}];
  }

  void offer(Entry entry) {
    budget.check();
    llvm::SmallVectorImpl<uint32_t> &loosest = antichainOf(entry);
    if (llvm::any_of(loosest, [&](uint32_t state) { return guesser.covers(state, entry.state); }))
      return;
    budget.addStates();
    llvm::erase_if(loosest, [&](uint32_t state) { return guesser.covers(entry.state, state); });
    loosest.push_back(entry.state);
    bool isSilent = entry.move && entry.move->letter == epsilon;
    byDepth.insert(isSilent ? byDepth.begin() : byDepth.end(), entries.size());
    byProgress.emplace(-int64_t(guesser.emptyCount(entry.state)), entries.size());
    entries.push_back(entry);
  }

  std::vector<Entry> pathTo(uint32_t index) const {
    std::vector<Entry> path;
    for (; entries[index].move; index = entries[index].parent)
      if (entries[index].move->letter != epsilon)
        path.push_back(entries[index]);
    std::ranges::reverse(path);
    return path;
  }

  const Nfa &model;
  Guesser &guesser;
  Budget &budget;
  std::vector<Entry> entries;
  /// Each holds every entry that is not done.
  std::deque<uint32_t> byDepth;
  std::priority_queue<std::pair<int64_t, uint32_t>> byProgress;
  size_t turn = 0;
  llvm::DenseMap<std::pair<State, uint32_t>, llvm::SmallVector<uint32_t, 2>> antichains;
};

} // namespace

std::optional<Witness> findLayered(const Schedules &schedules, llvm::ArrayRef<Layer> product,
                                   const LayerOptions &options, Budget &budget) {
  // One more layer takes the events that are left out.
  std::vector<Layer> layers = product;
  layers.push_back({BeatSet(schedules.beats.size(), options.anyRun), /*repeats=*/true});
  Guesser guesser(schedules, std::move(layers), options);
  auto path = LayerSearch(schedules.nfa, guesser, budget).run(options.anyRun);
  if (!path)
    return std::nullopt;

  // This settles the order among the lanes of each process, which `reschedule` keeps.
  std::ranges::stable_sort(*path, {}, &LayerSearch::Entry::layer);
  Witness run;
  std::vector<uint32_t> ranks;
  for (const LayerSearch::Entry &entry : *path) {
    if (options.anyRun && entry.layer == product.size())
      continue;
    run.steps.push_back({schedules.beats[entry.move->letter].id, entry.move->loc});
    ranks.push_back(entry.layer);
  }
  std::optional<Witness> schedule = reschedule(run, options.bound, schedules.vocabulary, ranks);
  confirmReplay(schedule.has_value());
  return schedule;
}

} // namespace parley::logic
