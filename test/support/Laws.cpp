#include "test/support/Laws.h"

#include "backend/checks/Decide.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"
#include "test/support/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

bool opensWith(const Statement &statement, llvm::ArrayRef<llvm::StringRef> keywords) {
  return llvm::is_contained(keywords, llvm::StringRef(statement.front().head).split(' ').first);
}

/// Gives what the file declares names that need backticks, and that sort in another order.
std::string withNewNames(const std::string &text, Random &random) {
  llvm::StringMap<std::string> names;
  for (const Statement &declaration : readBlock(text)) {
    if (opensWith(declaration, {"assert", "channels"}))
      continue;
    llvm::StringRef list = declaration.front().head;
    list = list.drop_front(opensWith(declaration, {"rw", "reentrant"}) ? list.find(' ') + 1 : 0);
    list = list.split(' ').second.take_until([](char sign) { return sign == '(' || sign == '='; });
    for (llvm::StringRef entry : llvm::split(list, ", ")) {
      llvm::StringRef name = entry.take_while(llvm::isAlnum);
      names[name] = "`" + std::to_string(random.below(100)) + " é" + name.str() + "`";
    }
  }
  std::string renamed;
  for (llvm::StringRef rest = text; !rest.empty();) {
    llvm::StringRef word =
        rest.take_while([](char sign) { return llvm::isAlnum(sign) || sign == '_'; });
    word = word.empty() ? rest.take_front() : word;
    renamed += names.contains(word) ? names[word] : word.str();
    rest = rest.drop_front(word.size());
  }
  return renamed;
}

/// Shuffles the members of graphs, systems and networks, and the branches of `choice` and `par`.
/// The statements that open with one of `staying` keep their order.
void reorderWithin(Block &block, bool isUnordered, llvm::ArrayRef<llvm::StringRef> staying,
                   Random &random) {
  for (Statement &statement : block) {
    for (size_t count = statement.size(); count > 1 && opensWith(statement, {"choice", "par"});
         --count)
      std::swap(statement[count - 1].block, statement[random.below(count)].block);
    for (Clause &clause : statement)
      if (clause.block)
        reorderWithin(*clause.block, opensWith(statement, {"graph", "system", "line", "ring"}),
                      staying, random);
  }
  if (!isUnordered)
    return;
  Block shuffled;
  for (Statement &statement : block) {
    size_t place =
        opensWith(statement, staying) ? shuffled.size() : random.below(shuffled.size() + 1);
    shuffled.insert(shuffled.begin() + ptrdiff_t(place), std::move(statement));
  }
  block = std::move(shuffled);
}

std::string inAnotherOrder(const std::string &text, Random &random) {
  llvm::SmallVector<llvm::StringRef> staying = {"assert"};
  // A pattern over threads lists the processes as they are declared.
  if (llvm::StringRef(text).contains("never(S"))
    staying.push_back("process");
  Block file = readBlock(text);
  reorderWithin(file, /*isUnordered=*/true, staying, random);
  return textOf(file);
}

struct Answer {
  std::string claim;
  Outcome outcome;
};

std::vector<Answer> answersTo(const std::string &text, SearchOptions options) {
  Model model(text);
  std::vector<Answer> answers;
  for (const Assertion &assertion : model.module().assertions) {
    Query query = model.query(options);
    query.within = assertion.within;
    answers.push_back({assertion.text, decide(assertion.check, query)});
  }
  return answers;
}

void expectSameAnswers(const std::vector<Answer> &expected, const std::string &law,
                       const std::string &text, SearchOptions options = {}) {
  SCOPED_TRACE(law + ":\n" + text);
  for (const auto &[before, after] : llvm::zip_equal(expected, answersTo(text, options))) {
    if (before.outcome.verdict == Verdict::Unknown || after.outcome.verdict == Verdict::Unknown)
      continue;
    EXPECT_EQ(before.outcome.verdict, after.outcome.verdict) << before.claim;
    EXPECT_EQ(before.outcome.value, after.outcome.value) << before.claim;
  }
}

} // namespace

void examineLaws(uint64_t seed, const std::string &text, Rewrite rewrite) {
  examine(seed, text, [&](const std::string &text) {
    Random random(seed);
    std::vector<Answer> answers = answersTo(text, {});
    expectSameAnswers(answers, "renamed", withNewNames(text, random));
    expectSameAnswers(answers, "reordered", inAnotherOrder(text, random));
    expectSameAnswers(answers, "-j 3", text, {.threads = 3});
    expectSameAnswers(answers, "--no-reduction", text, {.reduce = false});
    if (rewrite)
      expectSameAnswers(answers, "rewritten", rewrite(text));
  });
}

} // namespace parley::test
