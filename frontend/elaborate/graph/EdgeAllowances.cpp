#include "frontend/elaborate/graph/EdgeAllowances.h"

#include "ir/diagnostics/Diagnostic.h"

namespace parley::elaborate {
namespace {

using CodesByPlace = llvm::DenseMap<uint32_t, llvm::SmallVector<Code, 1>>;

void allowOnEdges(const syntax::Graph &graph, const CodesByPlace &codes, const Sources &sources,
                  std::vector<Allowance> &allowances) {
  // A node is where it is declared, or else where it is first named.
  llvm::StringMap<Loc> places;
  for (const syntax::Graph::Node &node : graph.nodes)
    places.try_emplace(node.name.text, node.name.loc);
  for (const syntax::Graph::Chain &chain : graph.chains) {
    llvm::SmallVector<Code, 1> allowed = codes.lookup(chain.stops.front().loc.begin);
    size_t index = 0;
    for (const syntax::Expr &stop : llvm::concat<const syntax::Expr>(chain.stops, chain.targets)) {
      std::string name =
          stop.operands.empty() ? stop.name.text.str() : sources.text(stop.loc).str();
      Loc place = places.try_emplace(name, stop.loc).first->second;
      bool isLeft = index++ < chain.stops.size();
      for (Code code : allowed)
        if (isLeft || code != Code::NonLocalChoice)
          allowances.push_back({code, place});
    }
  }
}

} // namespace

Loc startOf(const syntax::Decl &graph) {
  for (const syntax::Graph::Chain &chain : graph.as<syntax::Graph>()->chains)
    if (chain.stops.front().name.text == "start")
      return chain.stops.front().loc;
  return graph.name.loc;
}

void allowOnEdges(const syntax::File &file, const Sources &sources,
                  std::vector<Allowance> &allowances) {
  CodesByPlace codes;
  for (const syntax::Allow &allow : file.allows)
    if (std::optional<Code> code = findCode(allow.code.text))
      codes[allow.range.begin].push_back(*code);
  if (codes.empty())
    return;
  for (const syntax::Decl &decl : file.declarations)
    if (const auto *graph = decl.as<syntax::Graph>())
      allowOnEdges(*graph, codes, sources, allowances);
}

} // namespace parley::elaborate
