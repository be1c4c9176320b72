#include "backend/systems/tables/Compiled.h"

namespace parley {

const Traits &traitsOf(ObjectId system, const Query &query) {
  return query.workspace.cached<Traits>(
      system, [&] { return traitsOf(query.module()[system].as<System>(), query.vocabulary()); });
}

Compiled::Compiled(ObjectId system, Detail detail, TableOptions options, const Query &query)
    : system(system), traits(traitsOf(system, query)),
      tails(options.bundlesSends
                ? std::make_optional<SharedTails>(query.module()[system].as<System>(), query.budget)
                : std::nullopt),
      tabulator(tails ? tails->system() : query.module()[system].as<System>(), query.vocabulary(),
                std::move(options), query.budget),
      detail(detail), reduces(query.options.reduce), budget(query.budget) {
  constexpr size_t spareSize = 10'000;
  constexpr size_t sizePerInstruction = 16;
  size_t sizeLimit = spareSize;
  for (const Body &body : tabulator.frames.system.bodies)
    sizeLimit += sizePerInstruction * body.code.size();
  tryToComplete(sizeLimit);
}

void Compiled::tryToComplete(size_t sizeLimit) {
  if (detail == Detail::Code || !traits.isTabular() || tables().complete)
    return;
  tabulator.complete(sizeLimit);
  if (!tables().complete)
    return;
  if (detail != Detail::Events && reduces)
    merged.emplace(tabulator.tables(), budget);
  if (detail != Detail::Branching) {
    using Sight = Normalized::Sight;
    const Tables &base = tables();
    normalized.emplace(base, detail == Detail::Events ? Sight::Events : Sight::Stances, reduces,
                       budget);
  }
}

const Tables &Compiled::tables() const {
  if (normalized)
    return normalized->tables();
  return merged ? merged->tables() : tabulator.tables();
}

std::vector<Firing> Compiled::lift(std::vector<Firing> run, llvm::ArrayRef<Finish> finishes) const {
  if (normalized)
    run = normalized->lift(run, finishes, budget);
  return merged ? merged->lift(run) : run;
}

} // namespace parley
