#include "backend/derive/implement/Reuse.h"

#include "llvm/ADT/SetVector.h"

#include <functional>
#include <numeric>

namespace parley::implement {
namespace {

/// What a receiver does with one tag, in the states where that matters.
using Column = llvm::DenseMap<State, State>;
constexpr State refused = UINT32_MAX;

bool areCompatible(const Column &one, const Column &another) {
  return llvm::all_of(one, [&](const auto &entry) {
    return another.lookup_or(entry.first, entry.second) == entry.second;
  });
}

class Painter {
public:
  Painter(const Nfa &machine, const TaggedLetters &letters, const Vocabulary &vocabulary,
          Budget &budget)
      : letters(letters), vocabulary(vocabulary), budget(budget), arrivals(machine.size()) {
    for (auto [state, data] : llvm::enumerate(machine.states))
      for (const Move &move : data.moves) {
        arrivals[move.target].emplace_back(state, channelRead(move.letter));
        if (channelRead(move.letter))
          columns[letters[move.letter].event][move.letter][state] = move.target;
      }
  }

  void paint(std::vector<uint32_t> &colors) {
    for (auto &[event, own] : columns) {
      if (own.size() == 1)
        continue;
      llvm::DenseSet<State> takers;
      for (const auto &[letter, column] : own)
        takers.insert_range(llvm::make_first_range(column));
      std::vector<Column> merged;
      for (auto &[letter, column] : own) {
        addRefusals(column, vocabulary.events[event].channel, takers);
        auto fits = llvm::find_if(merged, std::bind_front(areCompatible, std::cref(column)));
        colors[letter] = fits - merged.begin();
        (fits == merged.end() ? merged.emplace_back() : *fits).insert_range(column);
      }
    }
  }

private:
  ChannelId channelRead(Letter letter) const {
    EventId event = letters[letter].event;
    return event && vocabulary.events[event].isReceive() ? vocabulary.events[event].channel
                                                         : ChannelId();
  }

  /// A state must refuse the tag if it comes before one that takes it, with no receive from the
  /// channel between them. That matters only among `takers`, which take some tag of the message.
  void addRefusals(Column &column, ChannelId channel, const llvm::DenseSet<State> &takers) const {
    llvm::SetVector<State> earlier;
    earlier.insert_range(llvm::make_first_range(column));
    for (size_t next = 0; next < earlier.size(); ++next) {
      budget.check();
      State state = earlier[next];
      if (takers.contains(state))
        column.try_emplace(state, refused);
      for (auto [source, read] : arrivals[state])
        if (read != channel)
          earlier.insert(source);
    }
  }

  const TaggedLetters &letters;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// By state: the source of each move to it, and the channel that the move reads, if any.
  std::vector<std::vector<std::pair<State, ChannelId>>> arrivals;
  std::map<EventId, std::map<Letter, Column>> columns;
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
