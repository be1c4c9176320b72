#include "backend/simulate/Simulation.h"

#include "backend/simulate/Networks.h"
#include "backend/simulate/graphs/Async.h"
#include "backend/simulate/graphs/Choices.h"
#include "backend/simulate/graphs/Products.h"
#include "backend/simulate/systems/Systems.h"

namespace parley::simulate {

std::unique_ptr<Simulation> startSimulation(ObjectId id, Settings settings, Steps &steps,
                                            const Query &query) {
  const Object &object = query.module()[id];
  if (object.kind == ObjectKind::Network)
    return simulateNetwork(object.as<Network>(), steps, query.budget);
  if (object.kind == ObjectKind::System)
    return simulateSystem(id, settings.mayHideSteps, steps, query);
  if (std::holds_alternative<std::monostate>(object.body))
    return simulateProduct(id, query);
  if (settings.mode == Mode::Async)
    return simulateAsync(id, query);
  return simulateChoices(id, settings.mode, query);
}

} // namespace parley::simulate
