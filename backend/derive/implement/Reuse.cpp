#include "backend/derive/implement/Reuse.h"

#include "ir/support/Digraph.h"

#include <numeric>

namespace parley::implement {
namespace {

/// What a receiver does with one tag, or with all those of one colour.
struct Column {
  /// The states that take it, with their targets and as a set.
  llvm::DenseMap<State, State> targets;
  llvm::BitVector takers;
  /// The states that must leave it in the channel.
  llvm::BitVector refusers;

  bool fits(const Column &tag) const {
    auto agrees = [&](const auto &move) {
      return !refusers[move.first] && targets.lookup_or(move.first, move.second) == move.second;
    };
    return llvm::all_of(tag.targets, agrees) && !takers.anyCommon(tag.refusers);
  }
  void absorb(const Column &tag) {
    targets.insert_range(tag.targets);
    takers |= tag.takers;
    refusers |= tag.refusers;
  }
};

class Painter {
public:
  Painter(const Nfa &machine, const TaggedLetters &letters, const Vocabulary &vocabulary,
          Budget &budget)
      : machine(machine), letters(letters), vocabulary(vocabulary), budget(budget) {}

  void paint(std::vector<uint32_t> &colors) const {
    std::map<EventId, std::map<Letter, Column>> columns;
    for (auto [state, data] : llvm::enumerate(machine.states))
      for (const Move &move : data.moves)
        if (channelRead(move.letter))
          columns[letters[move.letter].event][move.letter].targets[state] = move.target;
    for (auto &[event, tags] : columns)
      if (tags.size() > 1)
        paintTags(vocabulary.events[event].channel, std::move(tags), colors);
  }

private:
  ChannelId channelRead(Letter letter) const {
    EventId event = letters[letter].event;
    return event && vocabulary.events[event].isReceive() ? vocabulary.events[event].channel
                                                         : ChannelId();
  }

  /// The moves that leave the channel's head where it is, turned round.
  Digraph backwardWithout(ChannelId channel) const {
    std::vector<Digraph::Arc> arcs;
    for (auto [state, data] : llvm::enumerate(machine.states))
      for (const Move &move : data.moves)
        if (channelRead(move.letter) != channel)
          arcs.emplace_back(move.target, state);
    return {machine.size(), arcs};
  }

  void paintTags(ChannelId channel, std::map<Letter, Column> tags,
                 std::vector<uint32_t> &colors) const {
    Digraph backward = backwardWithout(channel);
    std::vector<Column> merged;
    for (auto &[letter, own] : tags) {
      budget.check();
      Column tag = std::move(own);
      llvm::SmallVector<State> takers(llvm::make_first_range(tag.targets));
      tag.takers.resize(machine.size());
      for (State state : takers)
        tag.takers.set(state);
      tag.refusers = reachable(backward, takers).reset(tag.takers);

      auto home = llvm::find_if(merged, [&](const Column &color) { return color.fits(tag); });
      colors[letter] = home - merged.begin();
      if (home == merged.end())
        merged.push_back(std::move(tag));
      else
        home->absorb(tag);
    }
  }

  const Nfa &machine;
  const TaggedLetters &letters;
  const Vocabulary &vocabulary;
  Budget &budget;
};

} // namespace

std::vector<uint32_t> colorTags(const Design &design, const Vocabulary &vocabulary,
                                Budget &budget) {
  std::vector<uint32_t> colors(design.letters.size());
  std::iota(colors.begin(), colors.end(), 0);
  for (const auto &[process, machine] : design.machines)
    Painter(machine, design.letters, vocabulary, budget).paint(colors);
  return colors;
}

} // namespace parley::implement
