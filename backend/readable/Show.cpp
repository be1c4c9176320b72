#include "backend/readable/Show.h"

#include "backend/checks/Decide.h"
#include "backend/graphs/Analyses.h"
#include "backend/networks/patterns/Simplify.h"
#include "backend/products/Facts.h"
#include "backend/readable/Chart.h"
#include "backend/readable/Code.h"
#include "backend/readable/Views.h"
#include "ir/graph/Structure.h"
#include "ir/print/Print.h"
#include "ir/support/Draft.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::readable {
namespace {

/// Whether an outline would join two nodes that both have events. A receive in the first could
/// then take a send in the second.
bool joinsNodes(const Graph &graph) {
  Digraph predecessors = edgesOf(graph).reversed();
  auto isHalf = [](const Occurrence &event) { return !event.pair; };
  return llvm::any_of(graph.nodes, [&](const Node &node) {
    if (node.occurrences.empty() || node.successors.size() != 1)
      return false;
    NodeId next = node.successors.front();
    return predecessors.successors(next.index).size() == 1 && graph.nodes[next].name == node.name &&
           llvm::any_of(graph.nodes[next].occurrences, isHalf);
  });
}

void showGraph(ObjectId id, llvm::StringRef name, const Query &query, Printer &printer) {
  const Object &object = query.module()[id];
  const auto &graph = object.as<Graph>();
  if (object.derivation && !hazardOf(id, query))
    print(outline::minimized(graph, query.vocabulary(), query.budget), graph, name, printer);
  else if (joinsNodes(graph) && (graph.hasPar() || hazardOf(id, query)))
    print(graph, name, printer);
  else
    print(outline::asWritten(graph, query.vocabulary(), query.budget), graph, name, printer);
}

void showProduct(ObjectId id, llvm::StringRef name, const Query &query, Printer &printer) {
  if (std::optional<outline::Block> block = outlineOfViews(id, query)) {
    ObjectId first = products::weaveOf(id, query).views.front();
    return print(*block, query.module()[first].as<Graph>(), name, printer);
  }
  build(id, query);
  showGraph(id, name, query, printer);
}

void showObject(ObjectId id, const Query &query, Printer &printer) {
  const Object &object = query.module()[id];
  const Vocabulary &vocabulary = query.vocabulary();
  printer.declare(id, [&](llvm::StringRef name) {
    if (products::isProduct(object))
      showProduct(id, name, query, printer);
    else if (object.kind == ObjectKind::Graph)
      showGraph(id, name, query, printer);
    else if (object.kind == ObjectKind::System)
      print(structured(object.as<System>(), vocabulary, query.budget), name, printer);
    else if (object.kind == ObjectKind::Pattern)
      print(simplified(object.as<Pattern>(), vocabulary, query.budget), name, printer);
    else
      visitBody(object, [&](const auto &body) { print(body, name, printer); });
  });
}

/// Every name in the text, without its backticks, and every keyword.
llvm::StringSet<> wordsOf(llvm::StringRef text) {
  auto isInName = [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); };
  llvm::StringSet<> words;
  while (!text.empty()) {
    bool isQuoted = text.consume_front("`");
    llvm::StringRef word = isQuoted ? text.split('`').first : text.take_while(isInName);
    words.insert(word);
    text = text.substr(word.size() + (isQuoted || word.empty()));
  }
  return words;
}

/// The names to declare. What `.` and `not` stand for depends on all the letters that there are.
llvm::StringSet<> namesNeededBy(llvm::StringRef text, const Object &object,
                                const Vocabulary &vocabulary) {
  llvm::StringSet<> needed = wordsOf(text);
  auto isOver = [&](LetterKind letters) {
    return object.kind == ObjectKind::Pattern && unify(object.as<Pattern>().letters, letters);
  };
  if (isOver(LetterKind::Symbol) || object.kind == ObjectKind::Network)
    for (const Symbol &symbol : vocabulary.symbols)
      needed.insert(symbol.name);
  if (!isOver(LetterKind::Event))
    return needed;
  for (FamilyId family : vocabulary.processes)
    needed.insert(vocabulary.families[family].name);
  for (const Signal &signal : vocabulary.signals)
    needed.insert(signal.name);
  return needed;
}

} // namespace

void show(ObjectId id, const Query &query, llvm::raw_ostream &out) {
  Draft draft(query.budget);
  Printer printer(query.module(), draft);
  showObject(id, query, printer);
  std::string text = draft.take();

  llvm::StringSet<> needed = namesNeededBy(text, query.module()[id], query.vocabulary());
  uint64_t before = out.tell();
  printVocabulary(query.module(), out, [&](llvm::StringRef name) { return needed.contains(name); });
  out << (out.tell() == before ? llvm::StringRef(text).ltrim() : text);
}

} // namespace parley::readable
