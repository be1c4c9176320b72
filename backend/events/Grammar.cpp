#include "backend/events/Grammar.h"

#include "backend/automata/Minimize.h"
#include "backend/events/Rules.h"

namespace parley::events {

size_t Production::size() const {
  size_t total = vertexCount() + edges.size();
  for (const Hyperarc &hyperarc : hyperarcs)
    total += 1 + hyperarc.vertices.size();
  return total;
}

std::vector<uint32_t> Production::encodeShape() const {
  std::vector<uint32_t> words = {arity(), vertexCount(), uint32_t(edges.size()),
                                 uint32_t(hyperarcs.size())};
  llvm::append_range(words, isFar);
  for (Vertex vertex : vertices)
    llvm::append_values(words, vertex.event.index, vertex.loc.begin);
  for (const Edge &edge : edges)
    llvm::append_values(words, uint32_t(edge.kind), edge.from, edge.to, edge.isFar);
  for (const Hyperarc &hyperarc : hyperarcs) {
    words.push_back(hyperarc.vertices.size());
    llvm::append_range(words, hyperarc.vertices);
  }
  return words;
}

void Production::expand(const Production &rule, llvm::ArrayRef<uint32_t> joints) {
  uint32_t firstNew = vertexCount();
  auto place = [&](uint32_t vertex) {
    return vertex < rule.arity() ? joints[vertex] : firstNew + vertex - rule.arity();
  };
  llvm::append_range(vertices, rule.vertices);
  for (const Edge &edge : rule.edges)
    edges.push_back({edge.kind, place(edge.from), place(edge.to), edge.isFar});
  for (const Hyperarc &hyperarc : rule.hyperarcs)
    for (uint32_t &vertex : hyperarcs.emplace_back(hyperarc).vertices)
      vertex = place(vertex);
}

void checkGrammarSize(size_t size) {
  if (size > largestGrammar)
    throw Undecided("it would have more than " + std::to_string(largestGrammar) +
                    " vertices and edges");
}

Grammar mergeEqualRules(Grammar grammar, Budget &budget) {
  Nfa uses;
  uses.states.resize(grammar.size());
  // No hyperarc may come to name the axiom.
  uses.states.front().accepting = true;
  Interner shapes;
  std::vector<uint32_t> shapeOf;
  for (auto [index, rule] : llvm::enumerate(grammar)) {
    shapeOf.push_back(shapes.intern(rule.encodeShape()).id);
    for (auto [position, hyperarc] : llvm::enumerate(rule.hyperarcs))
      uses.addMove(index, position, hyperarc.rule);
  }
  StateClasses classes = bisimulationClasses(uses, budget, shapeOf);

  Grammar merged;
  for (auto [rule, number] : llvm::zip_equal(grammar, classes.of))
    if (number == merged.size())
      for (Hyperarc &hyperarc : merged.emplace_back(std::move(rule)).hyperarcs)
        hyperarc.rule = classes.of[hyperarc.rule];
  return merged;
}

Grammar grammarOf(ObjectId graph, const Query &query) {
  Rules rules(graph, query);
  Grammar grammar;
  for (size_t size = 0; grammar.size() < rules.size();) {
    size += grammar.emplace_back(rules.make(grammar.size())).size();
    checkGrammarSize(size);
  }
  return mergeEqualRules(std::move(grammar), query.budget);
}

CoveringGraph unfoldEvents(ObjectId graph, const Query &query, size_t eventCount) {
  Rules rules(graph, query);
  Production whole = rules.make(0);
  size_t opened = 0;
  for (; opened < whole.hyperarcs.size() && whole.vertices.size() < eventCount; ++opened) {
    Hyperarc hyperarc = std::move(whole.hyperarcs[opened]);
    whole.expand(rules.make(hyperarc.rule), hyperarc.vertices);
  }
  CoveringGraph prefix = {std::move(whole.vertices), std::move(whole.edges)};
  for (Hyperarc &hyperarc : llvm::drop_begin(whole.hyperarcs, opened))
    prefix.cuts.push_back(std::move(hyperarc.vertices));
  return prefix;
}

} // namespace parley::events
