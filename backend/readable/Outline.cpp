#include "backend/readable/Outline.h"

#include "backend/readable/outline/GraphFlow.h"
#include "backend/readable/outline/Parts.h"

namespace parley::outline {
namespace {

/// One elimination can nest a few levels more than the stretches that it starts from.
constexpr size_t foldingDepth = depthLimit - 20;

Stretch readAsWritten(const Graph &graph, const Vocabulary &vocabulary, Pieces &pieces,
                      Budget &budget) {
  Namer namer(graph, vocabulary);
  auto fold = [&](Flow &flow) {
    flow.fold(foldingDepth);
    return finish(flow, pieces, namer);
  };
  return GraphFlow(graph, vocabulary, GraphFlow::Keep::Nodes, pieces, budget, fold).read();
}

} // namespace

bool isTree(const Block &block) {
  return llvm::all_of(block, [](const Statement &statement) {
    return statement.parts.empty() && llvm::all_of(statement.blocks, isTree);
  });
}

Block asWritten(const Graph &graph, const Vocabulary &vocabulary, Budget &budget) {
  Pieces pieces(/*tidies=*/false);
  return pieces.toBlock(readAsWritten(graph, vocabulary, pieces, budget));
}

std::optional<Block> asTree(const Graph &graph, const Vocabulary &vocabulary, Budget &budget,
                            size_t sizeLimit) {
  Pieces asGiven(/*tidies=*/false);
  if (Stretch written = readAsWritten(graph, vocabulary, asGiven, budget);
      written.size <= sizeLimit)
    if (Block block = asGiven.toBlock(written); isTree(block))
      return block;

  Pieces pieces(/*tidies=*/true);
  bool fits = true;
  auto unfold = [&](Flow &flow) {
    // Factoring takes back some of what elimination repeats.
    flow.unfold(foldingDepth, 2 * std::min<size_t>(sizeLimit, UINT32_MAX));
    std::optional<Stretch> tree = flow.tree();
    fits &= tree && tree->size <= sizeLimit;
    return fits ? std::move(*tree) : Stretch();
  };
  Stretch tree =
      GraphFlow(graph, vocabulary, GraphFlow::Keep::Paths, pieces, budget, unfold).read();
  return fits ? std::optional(pieces.toBlock(tree)) : std::nullopt;
}

} // namespace parley::outline
