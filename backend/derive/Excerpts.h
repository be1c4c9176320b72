// What each process sees of an automaton. A stretch without a branch is walked once for all
// processes, so that a long relay costs no more than its length.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/model/Vocabulary.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace parley {

class Excerpts {
public:
  /// The processes that see a letter, of which the second may be none. Without any, all see it.
  using Audience = llvm::function_ref<std::pair<ProcessId, ProcessId>(Letter)>;

  Excerpts(const Nfa &whole, Audience audienceOf);
  /// For an automaton over event indexes. Each process sees its own events.
  Excerpts(const Nfa &trace, const Vocabulary &vocabulary);

  /// Those that an audience names, in rising order.
  auto processes() const { return llvm::make_first_range(seenBy); }
  /// Accepts the words of the whole, without the letters that the process does not see.
  Nfa of(ProcessId process) const;

private:
  /// The moves from a state at which paths branch, join or end, to the next such state.
  struct Chain {
    State source;
    State target;
  };
  struct Link {
    uint32_t chain;
    Move move;
  };

  /// The states between chains, without moves.
  Nfa junctions;
  std::vector<Chain> chains;
  /// The moves that are not silent, chain by chain.
  std::vector<Link> links;
  /// Indexes of `links`, in rising order.
  std::map<ProcessId, std::vector<uint32_t>> seenBy;
  std::vector<uint32_t> seenByAll;
};

} // namespace parley
