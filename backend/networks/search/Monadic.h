// The closure of a regular language under monadic rules, whose right sides have at most one symbol.
// It is regular, and needs new moves but no new states (Book and Otto, "String-Rewriting Systems").

#pragma once

#include "backend/automata/Effort.h"
#include "ir/network/Network.h"

namespace parley::networks {

inline bool isMonadic(const Rule &rule) { return !rule.step && rule.right.size() <= 1; }

/// Applies the monadic ones among the rules, as on a line.
Dfa closeUnderMonadic(Nfa language, llvm::ArrayRef<Rule> rules, Effort &effort);

} // namespace parley::networks
