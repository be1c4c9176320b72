// A KMC file as machines whose peers and messages are still words of the text.

#pragma once

#include "frontend/import/Importer.h"
#include "ir/automaton/Nfa.h"

namespace parley::kmc {

struct Communication {
  Loc loc;
  llvm::StringRef peer;
  bool isSend;
  llvm::StringRef label;
  /// What follows the label in angle brackets, or empty.
  llvm::StringRef sort;
};

struct WrittenMachine {
  struct Move {
    State source;
    Communication what;
    State target;
  };

  /// Empty in the format where machines go by their position.
  llvm::StringRef name;
  Loc loc;
  /// It starts in `Nfa::initial`.
  State stateCount = 1;
  std::vector<Move> moves;
};

/// Gives none after a syntax error.
std::vector<WrittenMachine> parse(Importer &importer);

} // namespace parley::kmc
