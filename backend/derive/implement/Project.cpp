#include "backend/derive/implement/Design.h"

#include "backend/automata/Minimize.h"
#include "backend/derive/Excerpts.h"
#include "ir/support/Interner.h"

namespace parley::implement {
namespace {

/// Reads the events of one process and the sends to it, and remembers the tags that are on their
/// way to it.
class Projector {
public:
  Projector(const TaggedTrace &trace, Nfa excerpt, ProcessId process, TaggedLetters &letters,
            const Vocabulary &vocabulary)
      : trace(trace), excerpt(std::move(excerpt)), process(process), letters(letters),
        vocabulary(vocabulary) {}

  Nfa run(Budget &budget) && {
    stateOf({Nfa::initial, inboxes.intern({}).id});
    for (State state = 0; state < views.size(); ++state) {
      budget.check();
      for (const Move &move : excerpt.states[views[state].first].moves)
        follow(state, move);
    }
    return std::move(seen);
  }

private:
  /// A state of the excerpt, and an inbox.
  using View = std::pair<State, uint32_t>;

  State stateOf(View view) {
    auto [entry, isNew] = states.try_emplace(view, views.size());
    if (isNew) {
      views.push_back(view);
      seen.states.resize(views.size());
      seen.states.back().accepting = excerpt.states[view.first].accepting;
    }
    return entry->second;
  }

  void follow(State state, const Move &move) {
    uint32_t inbox = views[state].second;
    Letter letter = move.letter == epsilon ? epsilon : read(trace.letters[move.letter], inbox);
    seen.addMove(state, letter, stateOf({move.target, inbox}), move.loc);
  }

  /// What the process sees of the event, which may change its inbox.
  Letter read(TaggedEvent tagged, uint32_t &inbox) {
    if (tagged.isOutcome())
      return letters.outcome(tagged.tag);
    const Event &event = vocabulary.events[tagged.event];
    if (event.process == process)
      return letters.letterOf(tagged.event,
                              event.isReceive() ? take(inbox, event.channel) : tagged.tag);
    put(inbox, event.channel, tagged.tag);
    return epsilon;
  }

  void put(uint32_t &inbox, ChannelId channel, uint32_t tag) {
    llvm::SmallVector<uint32_t> words(inboxes[inbox]);
    words.insert(words.begin() + firstFrom(words, channel.index + 1), {channel.index, tag});
    inbox = inboxes.intern(words).id;
  }

  uint32_t take(uint32_t &inbox, ChannelId channel) {
    Interner::Words before = inboxes[inbox];
    size_t oldest = firstFrom(before, channel.index);
    llvm::SmallVector<uint32_t> words(before.take_front(oldest));
    llvm::append_range(words, before.drop_front(oldest + 2));
    inbox = inboxes.intern(words).id;
    return before[oldest + 1];
  }

  static size_t firstFrom(Interner::Words inbox, uint32_t channel) {
    size_t place = 0;
    while (place < inbox.size() && inbox[place] < channel)
      place += 2;
    return place;
  }

  const TaggedTrace &trace;
  Nfa excerpt;
  ProcessId process;
  TaggedLetters &letters;
  const Vocabulary &vocabulary;
  /// The channel and tag of each message, by channel and then oldest first.
  Interner inboxes;
  std::vector<View> views;
  llvm::DenseMap<View, State> states;
  Nfa seen;
};

} // namespace

std::optional<Design> project(const TaggedTrace &trace, const Vocabulary &vocabulary,
                              Budget &budget, size_t stateLimit) {
  Excerpts excerpts(trace.automaton, [&](Letter letter) -> std::pair<ProcessId, ProcessId> {
    if (trace.letters[letter].isOutcome())
      return {};
    const Event &event = vocabulary.events[trace.letters[letter].event];
    return {event.process, event.isSend() ? event.peer : ProcessId()};
  });
  Design design;
  for (ProcessId process : excerpts.processes()) {
    Nfa seen =
        Projector(trace, excerpts.of(process), process, design.letters, vocabulary).run(budget);
    std::optional<Nfa> machine = minimizeWithin(stateLimit, seen, budget);
    if (!machine)
      return std::nullopt;
    design.machines[process] = std::move(*machine);
  }
  return design;
}

} // namespace parley::implement
