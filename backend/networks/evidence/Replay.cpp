#include "backend/networks/evidence/Replay.h"

#include "ir/pattern/Spell.h"

#include <algorithm>

namespace parley::networks {
namespace {

bool isRotation(const Configuration &one, const Configuration &other) {
  Configuration twice = other;
  llvm::append_range(twice, other);
  return one.size() == other.size() && (one.empty() || !std::ranges::search(twice, one).empty());
}

} // namespace

bool rewrites(const LetterClass &letters, SymbolId before, SymbolId after) {
  return letters.matches(before) &&
         (letters.becomes ? letters.becomes->matches(after) : before == after);
}

bool WordMatcher::matches(size_t length,
                          llvm::function_ref<bool(const LetterClass &, size_t place)> fits) {
  llvm::SmallVector<State> states;
  acceptor.initial(states);
  for (size_t place = 0; place < length && !states.empty(); ++place) {
    llvm::SmallVector<State> targets;
    for (State state : states)
      for (const Move &move : acceptor.letterMoves(state))
        if (fits(pattern.classes[move.letter], place))
          targets.push_back(move.target);
    states.clear();
    acceptor.close(targets, states);
  }
  return llvm::any_of(states, [&](State state) { return acceptor.accepts(state); });
}

NetworkInterpreter::NetworkInterpreter(const Network &network, const Vocabulary &vocabulary,
                                       Budget &budget)
    : network(network), vocabulary(vocabulary), budget(budget), steps(network.rules.size()) {
  for (auto [rule, matcher] : llvm::zip_equal(network.rules, steps))
    if (rule.step)
      matcher.emplace(*rule.step);
}

std::vector<Configuration> NetworkInterpreter::turnsOf(const Configuration &configuration) const {
  std::vector<Configuration> turns = {configuration};
  while (network.isRing && turns.size() < configuration.size()) {
    turns.push_back(turns.back());
    std::ranges::rotate(turns.back(), turns.back().begin() + 1);
  }
  return turns;
}

std::vector<Configuration> NetworkInterpreter::successors(const Rule &rule,
                                                          const Configuration &from) const {
  budget.check();
  if (from.size() < rule.left.size())
    return {};
  // In a ring the rule may wrap around, so each result begins where the rule applied.
  Configuration cells = from;
  if (network.isRing)
    llvm::append_range(cells, from);
  size_t lastPlace = network.isRing ? from.size() : from.size() - rule.left.size();
  std::vector<Configuration> results;
  for (size_t place = 0; place <= lastPlace; ++place) {
    auto begin = cells.begin() + place;
    if (!std::equal(rule.left.begin(), rule.left.end(), begin))
      continue;
    Configuration &result =
        results.emplace_back(cells.begin(), network.isRing ? cells.begin() : begin);
    llvm::append_range(result, rule.right);
    result.insert(result.end(), begin + rule.left.size(),
                  network.isRing ? begin + from.size() : cells.end());
  }
  return results;
}

bool NetworkInterpreter::leadsTo(size_t rule, const Configuration &from, const Configuration &to) {
  if (!steps[rule])
    return llvm::any_of(successors(network.rules[rule], from), [&](const Configuration &result) {
      return network.isRing ? isRotation(result, to) : result == to;
    });
  if (from.size() != to.size())
    return false;
  budget.check();
  return llvm::any_of(llvm::zip_equal(turnsOf(from), turnsOf(to)), [&](const auto &turn) {
    return steps[rule]->matches(from.size(), [&](const LetterClass &letters, size_t place) {
      return rewrites(letters, std::get<0>(turn)[place], std::get<1>(turn)[place]);
    });
  });
}

std::optional<Witness> NetworkInterpreter::replay(llvm::ArrayRef<Configuration> run) {
  if (!match(network.start, run.front()))
    return std::nullopt;
  Witness witness;
  witness.steps.push_back(
      {.loc = network.startLoc, .text = "start: " + spell(run.front(), vocabulary)});
  for (auto [from, to] : llvm::zip(run, run.drop_front())) {
    size_t index = 0;
    while (index < steps.size() && !leadsTo(index, from, to))
      ++index;
    if (index == steps.size())
      return std::nullopt;
    const Rule &rule = network.rules[index];
    witness.steps.push_back(
        {.loc = rule.loc, .text = rule.title(vocabulary) + ": " + spell(to, vocabulary)});
  }
  return witness;
}

bool NetworkInterpreter::hasSuccessor(const Configuration &configuration) {
  auto canStep = [&](WordMatcher &step, const Configuration &turn) {
    return step.matches(turn.size(), [&](const LetterClass &letters, size_t place) {
      return llvm::any_of(vocabulary.symbols.ids(),
                          [&](SymbolId after) { return rewrites(letters, turn[place], after); });
    });
  };
  for (auto [rule, step] : llvm::zip_equal(network.rules, steps)) {
    if (!step && !successors(rule, configuration).empty())
      return true;
    if (step)
      for (const Configuration &turn : turnsOf(configuration))
        if (canStep(*step, turn))
          return true;
  }
  return false;
}

std::optional<Configuration> NetworkInterpreter::match(const Pattern &pattern,
                                                       const Configuration &configuration) {
  WordMatcher matcher(pattern);
  for (const Configuration &turn : turnsOf(configuration))
    if (matcher.matches(turn.size(), [&](const LetterClass &letters, size_t place) {
          return letters.matches(turn[place]);
        }))
      return turn;
  return std::nullopt;
}

} // namespace parley::networks
