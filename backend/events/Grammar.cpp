#include "backend/events/Grammar.h"

#include "backend/events/Rules.h"

namespace parley::events {

size_t Production::size() const {
  size_t total = vertexCount() + edges.size();
  for (const Hyperarc &hyperarc : hyperarcs)
    total += 1 + hyperarc.vertices.size();
  return total;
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

Grammar grammarOf(ObjectId graph, const Query &query) {
  Rules rules(graph, query);
  Grammar grammar;
  for (size_t size = 0; grammar.size() < rules.size();) {
    size += grammar.emplace_back(rules.make(grammar.size())).size();
    checkGrammarSize(size);
  }
  return grammar;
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
