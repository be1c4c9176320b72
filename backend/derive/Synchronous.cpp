#include "backend/derive/Synchronous.h"

#include "backend/derive/ScheduleSpace.h"

#include "llvm/ADT/IntEqClasses.h"

#include <array>
#include <set>

namespace parley {
namespace {

using TalkingPair = std::array<const ProcessAutomaton *, 2>;

/// Whether at most one of the channels between the two holds messages at any time, whatever the
/// other processes do.
bool takeTurns(TalkingPair pair, const SystemAutomata &automata, uint32_t bound, size_t stateLimit,
               const Query &query) {
  ChannelContents channels(bound);
  // The state of each, and then the contents of the channels.
  Interner states;
  states.intern({Nfa::initial, Nfa::initial, ChannelContents::empty});
  for (State state = 0; state < states.size(); ++state) {
    query.budget.addStates();
    uint32_t contents = states[state].back();
    if (state > stateLimit || !llvm::all_equal(channels.channelsIn(contents)))
      return false;
    for (size_t side : {0, 1}) {
      for (const Move &move : pair[side]->dfa.states[states[state][side]].moves) {
        const LocalLetter &letter = automata.letters[move.letter];
        const Event &event = query.vocabulary().events[letter.event];
        llvm::SmallVector<uint32_t, 3> next(states[state]);
        next[side] = move.target;
        if (event.peer == pair[1 - side]->process) {
          if (!channels.allows(contents, event, letter.message))
            continue;
          next.back() = channels.after(contents, event, letter.message);
        }
        states.intern(next);
      }
    }
  }
  return true;
}

} // namespace

bool isSynchronous(const SystemAutomata &automata, uint32_t bound, size_t stateLimit,
                   const Query &query) {
  Store<ProcessId, const ProcessAutomaton *> automatonOf(query.vocabulary().processes.size());
  std::set<std::pair<ProcessId, ProcessId>> pairs;
  for (const ProcessAutomaton &automaton : automata.processes) {
    automatonOf[automaton.process] = &automaton;
    for (const Move &move : alphabetOf(automaton.dfa))
      if (ProcessId peer = query.vocabulary().events[automata.letters[move.letter].event].peer)
        pairs.insert(std::minmax(automaton.process, peer));
  }
  llvm::IntEqClasses trees(automatonOf.size());
  for (auto [one, other] : pairs) {
    if (trees.findLeader(one.index) == trees.findLeader(other.index) ||
        !takeTurns({automatonOf[one], automatonOf[other]}, automata, bound, stateLimit, query))
      return false;
    trees.join(one.index, other.index);
  }
  return true;
}

} // namespace parley
