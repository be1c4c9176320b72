#include "backend/simulate/systems/Systems.h"

#include "backend/replay/SystemWords.h"
#include "backend/simulate/systems/Joint.h"
#include "backend/simulate/systems/Separate.h"
#include "passes/system/Traits.h"

namespace parley::simulate {
namespace {

/// Reads a run in both ways until it shows whether it names its other steps.
class EitherSimulation final : public Simulation {
public:
  EitherSimulation(ObjectId system, Steps &steps, const Query &query)
      : named(simulateJointly(system, OtherSteps::Named, steps, query)),
        hidden(simulateJointly(system, OtherSteps::Hidden, steps, query)) {}

  size_t take(llvm::ArrayRef<Letter> letters) override {
    llvm::ArrayRef<Letter> events = letters.take_while(Steps::isEvent);
    size_t namedCount = named ? named->take(letters) : 0;
    if (namedCount > events.size())
      hidden.reset();
    if (!hidden)
      return namedCount;
    size_t hiddenCount = hidden->take(events);
    if (hiddenCount != namedCount)
      (hiddenCount > namedCount ? named : hidden).reset();
    return std::max(hiddenCount, namedCount);
  }

  std::vector<Letter> enabled() override { return reading().enabled(); }
  bool isComplete() override { return reading().isComplete(); }
  std::optional<Diagnostic> findTrouble() override { return reading().findTrouble(); }
  bool hasOtherSteps() const override { return true; }
  llvm::StringRef doubt() const override { return reading().doubt(); }

private:
  Simulation &reading() const { return hidden ? *hidden : *named; }

  std::unique_ptr<Simulation> named;
  std::unique_ptr<Simulation> hidden;
};

} // namespace

std::unique_ptr<Simulation> simulateSystem(ObjectId id, bool mayHideSteps, Steps &steps,
                                           const Query &query) {
  const auto &system = query.module()[id].as<System>();
  bool hasOnlyEvents = plain::takesOnlyEvents(system);
  if (hasOnlyEvents && !system.final && !traitsOf(system, query.vocabulary()).tags)
    return simulateSeparately(id, query);
  if (hasOnlyEvents || !mayHideSteps)
    return simulateJointly(id, OtherSteps::Named, steps, query);
  return std::make_unique<EitherSimulation>(id, steps, query);
}

} // namespace parley::simulate
