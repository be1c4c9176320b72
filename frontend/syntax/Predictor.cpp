#include "frontend/syntax/Predictor.h"

namespace parley::syntax {
namespace {

/// A key is a decision and then token types, all offset by 2 so that not even EOF is 0.
constexpr size_t bitsOfKeyPart = 10;
constexpr size_t mostTypesInKey = 5;

uint64_t extendKey(uint64_t key, size_t part) { return key << bitsOfKeyPart | (part + 2); }

} // namespace

Predictor::Predictor(antlr4::Parser &parser)
    : ParserATNSimulator(&parser, parser.getATN(),
                         parser.getInterpreter<ParserATNSimulator>()->decisionToDFA,
                         parser.getInterpreter<ParserATNSimulator>()->getSharedContextCache()),
      choices(choicesOf(atn)) {}

Predictor::Choices &Predictor::choicesOf(const antlr4::atn::ATN &atn) {
  thread_local std::map<const antlr4::atn::ATN *, Choices> byGrammar;
  return byGrammar[&atn];
}

size_t Predictor::adaptivePredict(antlr4::TokenStream *input, size_t decision,
                                  antlr4::ParserRuleContext *context) {
  auto &tokens = static_cast<Tokens &>(*input);
  bool isSll = getPredictionMode() == antlr4::atn::PredictionMode::SLL;
  if (std::optional<size_t> known = isSll ? recall(tokens, decision) : std::nullopt)
    return *known;
  try {
    tokensRead = 0;
    size_t alternative = ParserATNSimulator::adaptivePredict(input, decision, context);
    if (isSll && tokensRead <= mostTypesInKey)
      remember(tokens, decision, alternative);
    return alternative;
  } catch (const antlr4::NoViableAltException &failure) {
    // The last alternative of a loop or an optional part is the way out of it.
    if (failure.getOffendingToken() == failure.getStartToken())
      return atn.getDecisionState(decision)->transitions.size();
    return failure.getDeadEndConfigs()->getAlts().nextSetBit(0);
  }
}

std::optional<size_t> Predictor::recall(Tokens &tokens, size_t decision) const {
  uint64_t key = extendKey(0, decision);
  for (size_t index = tokens.index();; index = tokens.after(index)) {
    key = extendKey(key, tokens.typeAt(index));
    auto found = choices.find(key);
    if (found == choices.end())
      return std::nullopt;
    if (found->second != readsFurther)
      return found->second;
  }
}

void Predictor::remember(Tokens &tokens, size_t decision, size_t alternative) {
  uint64_t key = extendKey(0, decision);
  for (size_t count = 1; count <= tokensRead; ++count) {
    key = extendKey(key, tokens.LA(ssize_t(count)));
    choices[key] = count < tokensRead ? readsFurther : alternative;
  }
}

/// ANTLR calls this once for each token that it reads ahead.
antlr4::dfa::DFAState *Predictor::getExistingTargetState(antlr4::dfa::DFAState *state,
                                                         size_t type) {
  ++tokensRead;
  return ParserATNSimulator::getExistingTargetState(state, type);
}

} // namespace parley::syntax
