// The code of a process that was built from a state machine, as that machine again.

#pragma once

#include "ir/automaton/Nfa.h"
#include "ir/support/Budget.h"
#include "ir/system/System.h"

namespace parley::readable {

/// A state stands for a `choice` among its moves, and `end` if it accepts.
struct StepMachine {
  /// No two states are bisimilar. A silent move stands for all that its target can do.
  Nfa automaton;
  /// By letter: a send, receive or action, tag included, or an `end` with a label.
  std::vector<Instruction> steps;

  /// What a state's alternatives offer. This decides if they may be a construct of their own, for a
  /// thread commits at a construct that has no receive.
  struct Offer {
    bool receives = false;
    bool ends = false;

    /// Whether a construct with these may follow one with receives, and the two still be one
    /// choice. Committing must not leave the thread where it could be stuck, or finished.
    bool canFollowReceives() const { return receives || !ends; }
  };
  bool isReceive(const Move &move) const {
    return move.letter != epsilon && steps[move.letter].kind == Instruction::Kind::Receive;
  }
  /// By state, through silent moves too.
  std::vector<Offer> offers;

  /// The same behaviour, with silent moves in place of the moves that states have in common.
  StepMachine withSharedMoves(Budget &budget) const;
};

/// Gives nothing for code that a user wrote.
std::optional<StepMachine> machineOf(const Body &body, const System &system,
                                     const Vocabulary &vocabulary, Budget &budget);

} // namespace parley::readable
