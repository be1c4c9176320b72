// Chooses among the alternatives of a rule for an ANTLR parser that reads `Tokens`.

#pragma once

#include "frontend/syntax/Tokens.h"

#include "llvm/ADT/DenseMap.h"

namespace parley::syntax {

/// Where no alternative fits, takes one that fits longest. The parser then stops at the faulty
/// token itself, and its open rules tell what the user was writing.
///
/// It also remembers the choices that a few tokens have settled, as ANTLR takes locks to look them
/// up. An SLL prediction depends on nothing but the types of the tokens that it reads.
class Predictor final : public antlr4::atn::ParserATNSimulator {
public:
  explicit Predictor(antlr4::Parser &parser);

  size_t adaptivePredict(antlr4::TokenStream *input, size_t decision,
                         antlr4::ParserRuleContext *context) override;

private:
  /// From a decision and the types of some next tokens to the alternative, or to `readsFurther`.
  using Choices = llvm::DenseMap<uint64_t, size_t>;
  static constexpr size_t readsFurther = antlr4::atn::ATN::INVALID_ALT_NUMBER;

  static Choices &choicesOf(const antlr4::atn::ATN &atn);
  std::optional<size_t> recall(Tokens &tokens, size_t decision) const;
  void remember(Tokens &tokens, size_t decision, size_t alternative);
  antlr4::dfa::DFAState *getExistingTargetState(antlr4::dfa::DFAState *state, size_t type) override;

  Choices &choices;
  /// By ANTLR, in its latest prediction.
  size_t tokensRead = 0;
};

} // namespace parley::syntax
