#include "backend/readable/Views.h"

#include "backend/checks/Decide.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/products/Facts.h"
#include "backend/products/graph/WovenSchedules.h"

namespace parley::readable {
namespace {

using outline::Block;
using outline::Statement;
using products::View;
using products::Weave;

llvm::BitVector processesOfViews(llvm::ArrayRef<ObjectId> views, const Query &query) {
  llvm::BitVector processes(query.vocabulary().processes.size());
  for (ObjectId view : views)
    for (const Move &move : alphabetOf(traceOf(view, query)))
      processes.set(query.vocabulary().events[EventId(move.letter)].process.index);
  return processes;
}

/// Whether one of the first `leftCount` views does an action together with one of the others.
bool actsAcross(const Weave &weave, View leftCount) {
  return llvm::any_of(llvm::make_second_range(weave.teams), [&](const auto &teams) {
    return llvm::any_of(teams, [&](const products::Team &team) {
      return team.front() < leftCount && team.back() >= leftCount;
    });
  });
}

/// References are those of one graph, and mean nothing in another.
void dropReferences(Block &block) {
  for (Statement &statement : block) {
    statement.reference = {};
    llvm::for_each(statement.blocks, dropReferences);
    for (outline::Part &part : statement.parts)
      dropReferences(part.body);
  }
}

Block outlineOfOperand(ObjectId operand, const Query &query) {
  if (products::isProduct(query.module()[operand]))
    if (std::optional<Block> block = outlineOfViews(operand, query))
      return std::move(*block);
  build(operand, query);
  Block block =
      outline::minimized(query.module()[operand].as<Graph>(), query.vocabulary(), query.budget);
  dropReferences(block);
  return block;
}

void addBranch(Statement &par, Block branch) {
  if (branch.size() == 1 && branch.front().kind == Statement::Kind::Par)
    llvm::move(branch.front().blocks, std::back_inserter(par.blocks));
  else
    par.blocks.push_back(std::move(branch));
}

} // namespace

std::optional<Block> outlineOfViews(ObjectId product, const Query &query) {
  llvm::ArrayRef<Argument> operands = query.module()[product].derivation->arguments;
  ObjectId left = std::get<ObjectId>(operands[0]);
  ObjectId right = std::get<ObjectId>(operands[1]);
  const Weave &weave = products::weaveOf(product, query);
  View leftCount =
      products::isProduct(query.module()[left]) ? products::weaveOf(left, query).views.size() : 1;
  // An outline has no place for extra order.
  auto isPlain = [&](ObjectId view) { return query.module()[view].as<Graph>().extraOrder.empty(); };
  if (actsAcross(weave, leftCount) || !llvm::all_of(weave.views, isPlain) ||
      products::hasScenario(product, query) != true)
    return std::nullopt;

  llvm::ArrayRef<ObjectId> views = weave.views;
  if (!processesOfViews(views.take_front(leftCount), query)
           .anyCommon(processesOfViews(views.drop_front(leftCount), query))) {
    Block both = outlineOfOperand(left, query);
    llvm::move(outlineOfOperand(right, query), std::back_inserter(both));
    return both;
  }
  if (!llvm::all_of(views, [&](ObjectId view) { return products::hasNoLoop(view, query); }))
    return std::nullopt;
  Statement par = {.kind = Statement::Kind::Par};
  addBranch(par, outlineOfOperand(left, query));
  addBranch(par, outlineOfOperand(right, query));
  return Block{std::move(par)};
}

} // namespace parley::readable
