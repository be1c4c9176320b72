#include "backend/simulate/Simulation.h"

#include "backend/graphs/agendas/Situations.h"
#include "backend/simulate/Networks.h"
#include "backend/simulate/graphs/Async.h"
#include "backend/simulate/graphs/Choices.h"
#include "backend/simulate/graphs/Products.h"
#include "backend/simulate/systems/Systems.h"
#include "ir/graph/Structure.h"
#include "passes/graph/Pars.h"

namespace parley::simulate {
namespace {

/// Whether some `par` has so many interleavings that a trace of them is best avoided.
bool hasWidePar(const Graph &graph, const Vocabulary &vocabulary) {
  constexpr unsigned mostSharingBranches = 5;
  Pars pars(graph, vocabulary);
  Store<BranchId, bool> sharing = findSharingBranches(graph, vocabulary);
  llvm::DenseMap<NodeId, unsigned> widths;
  return llvm::any_of(graph.branches.ids(), [&](BranchId branch) {
    return sharing[branch] &&
           ++widths[pars.outermostAround(graph.branches[branch].start)] > mostSharingBranches;
  });
}

} // namespace

std::optional<Letter> Simulation::pickEnabled(std::mt19937_64 &random) {
  std::vector<Letter> letters = enabled();
  if (letters.empty())
    return std::nullopt;
  return letters[random() % letters.size()];
}

std::unique_ptr<Simulation> startSimulation(ObjectId id, Settings settings, Steps &steps,
                                            const Query &query) {
  const Object &object = query.module()[id];
  if (object.kind == ObjectKind::Network)
    return simulateNetwork(object.as<Network>(), steps, query.budget);
  if (object.kind == ObjectKind::System)
    return simulateSystem(id, settings.mayHideSteps, steps, query);
  if (std::holds_alternative<std::monostate>(object.body))
    return simulateProduct(id, query);
  if (settings.mode != Mode::Async)
    return simulateChoices(id, settings.mode, query);
  if (hasWidePar(object.as<Graph>(), query.vocabulary()) && agenda::readsAllSchedules(id, query))
    return simulateChoices(id, Mode::Conflict, query);
  return simulateAsync(id, query);
}

} // namespace parley::simulate
