// Reads a chart back from its text, so that brute force can follow the shrinker.

#include "test/support/Charts.h"
#include "test/support/Syntax.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace parley::test {
namespace {

llvm::SmallVector<llvm::StringRef> wordsIn(const Clause &clause) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(clause.head, words, " ;");
  return words;
}

Chart eventIn(const Clause &clause) {
  llvm::SmallVector<llvm::StringRef> words = wordsIn(clause);
  unsigned process = numberIn(words[0]);
  if (words[1] == "does")
    return {Chart::Kind::Event, {Event::Kind::Action, process, 0, numberIn(words[2])}};
  if (words[1] == "->")
    return {Chart::Kind::Arrow,
            {Event::Kind::Send, process, numberIn(words[2]), numberIn(words[4])}};
  Event::Kind kind = words[1] == "sends" ? Event::Kind::Send : Event::Kind::Receive;
  return {Chart::Kind::Event, {kind, process, numberIn(words[4]), numberIn(words[2])}};
}

Chart sequenceIn(const Block &block) {
  Chart sequence;
  for (const Statement &statement : block) {
    if (!statement.front().block) {
      sequence.parts.push_back(eventIn(statement.front()));
      continue;
    }
    Chart construct = {llvm::StringSwitch<Chart::Kind>(statement.front().head)
                           .Case("choice", Chart::Kind::Choice)
                           .Case("opt", Chart::Kind::Opt)
                           .Case("loop", Chart::Kind::Loop)
                           .Default(Chart::Kind::Par)};
    for (const Clause &clause : statement)
      construct.parts.push_back(sequenceIn(clause.block.value()));
    sequence.parts.push_back(construct);
  }
  return sequence;
}

/// A node that is not in the text is left empty, and nothing leads to it.
Chart graphIn(const Block &block) {
  Chart graph = {Chart::Kind::Graph};
  for (const Statement &member : block) {
    if (!member.front().block)
      continue;
    size_t node = numberIn(wordsIn(member.front())[1]);
    graph.parts.resize(std::max(graph.parts.size(), node + 1));
    graph.parts[node] = sequenceIn(*member.front().block);
  }
  auto indexOf = [&](llvm::StringRef name) {
    return name == "start" || name == "end" ? graph.parts.size() : numberIn(name);
  };
  graph.edges.resize(graph.parts.size() + 1);
  for (const Statement &member : block)
    if (auto words = wordsIn(member.front()); !member.front().block)
      graph.edges[indexOf(words[0])].insert(indexOf(words[2]));
  return graph;
}

} // namespace

Chart readChart(llvm::StringRef text, const std::string &name) {
  for (const Statement &declaration : readBlock(text)) {
    const auto &[head, block] = declaration.front();
    if (head == "chart " + name)
      return sequenceIn(block.value());
    if (head == "graph " + name)
      return graphIn(block.value());
  }
  throw std::runtime_error("the text has no chart " + name);
}

} // namespace parley::test
