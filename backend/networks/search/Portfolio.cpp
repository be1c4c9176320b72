#include "backend/networks/search/Portfolio.h"

#include "backend/networks/search/Abstract.h"
#include "backend/networks/search/Exact.h"
#include "backend/networks/search/Learn.h"
#include "ir/support/Text.h"

namespace parley::networks {
namespace {

/// Most methods start anew in each round. Growing fourfold, they lose only a quarter that way.
uint64_t allowanceIn(size_t round) { return uint64_t(20'000) << 2 * round; }

/// If a method proves a small network at all, it nearly always does so in the first
/// rounds. So the rounds past `least` are for networks whose automata are large themselves.
size_t roundsForInvariant(size_t least, size_t moves) {
  constexpr uint64_t allowanceForMove = 5'000;
  size_t rounds = least;
  while (allowanceIn(rounds) <= moves * allowanceForMove)
    ++rounds;
  return rounds;
}

size_t movesIn(const Rewriting &rewriting) {
  return moveCount(rewriting.start) + moveCount(rewriting.step.overPairs());
}

class Portfolio {
public:
  Portfolio(const Question &question, const Accelerator &accelerator, Budget &budget)
      : question(question), reversed(question.backwards()), accelerator(accelerator),
        budget(budget), sizes(question, budget), reversedSizes(reversed, budget) {}

  Finding run(size_t rounds) {
    struct Method {
      llvm::StringLiteral name;
      std::optional<Answer> (Portfolio::*attempt)(Effort &);
    };
    static constexpr Method methods[] = {
        {"acceleration", &Portfolio::accelerate},
        {"a search by size", &Portfolio::searchSizes},
        {"learning", &Portfolio::learn},
        {"abstraction", &Portfolio::abstract},
        {"learning backwards", &Portfolio::learnBackwards},
        {"abstraction backwards", &Portfolio::abstractBackwards},
    };
    size_t forInvariant = roundsForInvariant(4, movesIn(question) + moveCount(question.bad));
    for (round = 0; round < rounds; ++round) {
      for (const Method &method : methods) {
        // Even a small network may first fail with many cells, so that search takes every round.
        if (round >= forInvariant && method.attempt != &Portfolio::searchSizes)
          continue;
        auto attempt = [&](Effort &effort) { return (this->*method.attempt)(effort); };
        if (std::optional<Answer> answer = withinEffort(budget, allowanceIn(round), attempt))
          return conclude(std::move(*answer), method.name);
      }
    }
    if (!accelerator.isSureToEnd())
      throw Undecided("no invariant was found");
    Effort unlimited(budget);
    return conclude(*accelerate(unlimited), methods[0].name);
  }

  std::string progress() const {
    if (sizes.cleared() == 0)
      return "";
    std::string cells = countOf(sizes.cleared() - 1, "cell");
    return question.step.keepsLength() ? "; the property holds up to " + cells
                                       : "; the property holds for runs that stay within " + cells;
  }

private:
  std::optional<Answer> accelerate(Effort &effort) {
    Dfa reached = accelerator.reachableSet(effort);
    std::optional<Word> bad = effort.commonWord(reached, question.bad);
    if (!bad)
      return Answer{std::move(reached)};
    return Answer{.leastSize =
                      question.step.keepsLength() ? std::optional(bad->size()) : std::nullopt};
  }

  std::optional<Answer> searchSizes(Effort &effort) {
    return Answer{.leastSize = sizes.leastFailingSize(effort)};
  }

  std::optional<Answer> learn(Effort &effort) { return learnInvariant(sizes, round, effort); }
  std::optional<Answer> abstract(Effort &effort) { return abstractAndRefine(question, effort); }

  std::optional<Answer> learnBackwards(Effort &effort) {
    return turnAround(learnInvariant(reversedSizes, round, effort), effort);
  }
  std::optional<Answer> abstractBackwards(Effort &effort) {
    return turnAround(abstractAndRefine(reversed, effort), effort);
  }

  /// What lies outside a set that no step enters is an invariant.
  std::optional<Answer> turnAround(std::optional<Answer> answer, Effort &effort) const {
    if (answer && answer->invariant)
      answer->invariant = complementOver(question.letters, *answer->invariant, effort);
    return answer;
  }

  Finding conclude(Answer answer, llvm::StringRef method) {
    if (answer.invariant)
      return {std::move(answer.invariant), {}, method};
    Effort unlimited(budget);
    size_t size = answer.leastSize ? *answer.leastSize : sizes.leastFailingSize(unlimited);
    return {std::nullopt, sizes.shortestRun(size, unlimited), method};
  }

  const Question &question;
  Question reversed;
  const Accelerator &accelerator;
  Budget &budget;
  SizeSearch sizes;
  SizeSearch reversedSizes;
  size_t round = 0;
};

} // namespace

Finding settle(const Question &question, const Accelerator &accelerator, Budget &budget,
               size_t rounds) {
  Portfolio portfolio(question, accelerator, budget);
  try {
    return portfolio.run(rounds);
  } catch (const Undecided &undecided) {
    throw Undecided(undecided.what() + portfolio.progress());
  }
}

std::optional<Dfa> findReachableSet(const Rewriting &rewriting, const Accelerator &accelerator,
                                    Budget &budget, size_t rounds) {
  auto accelerate = [&](Effort &effort) { return std::optional(accelerator.reachableSet(effort)); };
  auto learn = [&](Effort &effort) {
    return std::optional(learnReachableSet(rewriting, accelerator, effort));
  };
  if (accelerator.isSureToEnd())
    return withinEffort(budget, UINT64_MAX, accelerate);
  // The exact set tends to be larger than an invariant need be.
  rounds = std::min(rounds, roundsForInvariant(5, movesIn(rewriting)));
  std::optional<Dfa> reached;
  for (size_t round = 0; round < rounds && !reached; ++round) {
    reached = withinEffort(budget, allowanceIn(round), accelerate);
    if (!reached)
      reached = withinEffort(budget, allowanceIn(round), learn);
  }
  return reached;
}

} // namespace parley::networks
