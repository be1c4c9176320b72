// A plain interpreter of patterns and networks on single words. It shares nothing with the
// transducers that the searches use, so it can vouch for their witnesses.

#pragma once

#include "backend/automata/NfaAcceptor.h"
#include "ir/diagnostics/Witness.h"
#include "ir/network/Network.h"
#include "ir/support/Budget.h"

namespace parley::networks {

/// Whether a letter of a `step` may turn the one symbol into the other.
bool rewrites(const LetterClass &letters, SymbolId before, SymbolId after);

class WordMatcher {
public:
  explicit WordMatcher(const Pattern &pattern) : pattern(pattern), acceptor(toNfa(pattern)) {}

  /// `fits` says whether the word's letter at some place is in a class.
  bool matches(size_t length, llvm::function_ref<bool(const LetterClass &, size_t place)> fits);

private:
  const Pattern &pattern;
  NfaAcceptor acceptor;
};

class NetworkInterpreter {
public:
  NetworkInterpreter(const Network &network, const Vocabulary &vocabulary, Budget &budget);

  /// A step for each configuration, with the rule that leads to it. Gives nothing unless the
  /// configurations are a run.
  std::optional<Witness> replay(llvm::ArrayRef<Configuration> run);
  bool hasSuccessor(const Configuration &configuration);
  /// The configuration or, in a ring, a rotation of it, if that matches.
  std::optional<Configuration> match(const Pattern &pattern, const Configuration &configuration);

  /// In a line, only the configuration itself.
  std::vector<Configuration> turnsOf(const Configuration &configuration) const;
  /// For a rule that is no `step`.
  std::vector<Configuration> successors(const Rule &rule, const Configuration &from) const;
  bool leadsTo(size_t rule, const Configuration &from, const Configuration &to);

private:
  const Network &network;
  const Vocabulary &vocabulary;
  Budget &budget;
  /// By rule, for those that are steps.
  std::vector<std::optional<WordMatcher>> steps;
};

} // namespace parley::networks
