#include "backend/events/Emit.h"

#include "backend/events/Grammar.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace parley::events {
namespace {

constexpr llvm::StringLiteral legend =
    "// a -> b: b comes next after a. a ~> b: b inherits the conflicts of a.\n"
    "// a # b: they are in conflict. a => b: as a -> b, past a round of a loop.\n";

std::string nameOfVertex(uint32_t vertex, uint32_t arity) {
  return vertex < arity ? "x" + std::to_string(vertex) : "e" + std::to_string(vertex - arity);
}

void printGraph(llvm::ArrayRef<Vertex> vertices, llvm::ArrayRef<Edge> edges, uint32_t arity,
                llvm::StringRef margin, const Vocabulary &vocabulary, llvm::raw_ostream &out) {
  // In the order of `Edge::Kind`.
  static constexpr llvm::StringLiteral marks[] = {" -> ", " ~> ", " # "};
  for (auto [index, vertex] : llvm::enumerate(vertices))
    out << margin << "e" << index << ": " << vocabulary.spell(vertex.event) << ";\n";
  for (const Edge &edge : edges)
    out << margin << nameOfVertex(edge.from, arity)
        << (edge.isFar ? " => " : marks[size_t(edge.kind)].data()) << nameOfVertex(edge.to, arity)
        << ";\n";
}

/// `x0, e1; x2`, with the far vertices after the semicolon.
std::string spellJoints(llvm::ArrayRef<uint32_t> joints, const std::vector<bool> &isFar,
                        uint32_t arity) {
  std::array<std::vector<std::string>, 2> names;
  for (auto [index, vertex] : llvm::enumerate(joints))
    names[isFar[index]].push_back(nameOfVertex(vertex, arity));
  return llvm::join(names[0], ", ") + (names[1].empty() ? "" : "; " + llvm::join(names[1], ", "));
}

void printGrammar(const Grammar &grammar, llvm::StringRef title, char letter,
                  const Vocabulary &vocabulary, llvm::raw_ostream &out) {
  out << "\n" << title << " {\n";
  for (auto [index, rule] : llvm::enumerate(grammar)) {
    if (index == 0)
      out << "  axiom {\n";
    else
      out << "  rule " << letter << index << "("
          << spellJoints(llvm::to_vector(llvm::seq(rule.arity())), rule.isFar, rule.arity())
          << ") {\n";
    printGraph(rule.vertices, rule.edges, rule.arity(), "    ", vocabulary, out);
    for (const Hyperarc &hyperarc : rule.hyperarcs)
      out << "    " << letter << hyperarc.rule << "("
          << spellJoints(hyperarc.vertices, grammar[hyperarc.rule].isFar, rule.arity()) << ");\n";
    out << "  }\n";
  }
  out << "}\n";
}

} // namespace

void emitEvents(ObjectId graph, const Query &query, llvm::raw_ostream &out) {
  CoveringGraph prefix = unfoldEvents(graph, query);
  out << legend << "\nevents " << query.module()[graph].name << " {\n";
  printGraph(prefix.vertices, prefix.edges, 0, "  ", query.vocabulary(), out);
  for (const std::vector<uint32_t> &cut : prefix.cuts)
    out << "  more(" << spellJoints(cut, std::vector<bool>(cut.size()), 0) << ");\n";
  out << "}\n";
}

void emitGrammar(ObjectId graph, const Query &query, llvm::raw_ostream &out) {
  const std::string &name = query.module()[graph].name;
  Grammar plain = grammarOf(graph, query);
  out << legend;
  printGrammar(plain, "grammar " + name, 'P', query.vocabulary(), out);
  try {
    printGrammar(normalize(plain, query.budget), "normalised grammar " + name, 'N',
                 query.vocabulary(), out);
  } catch (const Undecided &tooLarge) {
    query.budget.check();
    out << "\n// The normalised grammar is left out: " << tooLarge.what() << ".\n";
  }
}

} // namespace parley::events
