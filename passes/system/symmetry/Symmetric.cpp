#include "passes/system/symmetry/Symmetric.h"

#include "passes/system/symmetry/Alike.h"
#include "passes/system/symmetry/Fillers.h"

namespace parley {
namespace {

/// Notes the places that hold indexes. Gives false if one has no room for some member.
bool findIndexPlaces(Symmetric &symmetric, const symmetry::IndexFlow &flow,
                     const Vocabulary &vocabulary) {
  const System &system = symmetric.system;
  uint32_t size = vocabulary.families[symmetric.family].size;
  auto hasRoom = [&](Type type) { return type.contains(0) && type.contains(size - 1); };
  bool fits = true;
  for (VariableId id : system.variables.ids()) {
    if (flow.holdsIndexes(id)) {
      symmetric.indexVariables.insert(id);
      fits &= hasRoom(system.variables[id].type.data);
    }
    if (flow.hasIndexSubscripts(id)) {
      symmetric.indexedArrays.insert(id);
      fits &= system.variables[id].length == size;
    }
  }
  for (SignalId signal : vocabulary.signals.ids()) {
    for (auto [place, field] : llvm::enumerate(vocabulary.signals[signal].fields)) {
      if (flow.holdsIndexes(signal, place)) {
        symmetric.indexFields.insert({signal, place});
        fits &= hasRoom(field.type);
      }
    }
  }
  for (BodyId body : system.bodies.ids())
    if (const std::optional<ValueType> &result = system.bodies[body].result)
      fits &= !flow.returnsIndex(body) || hasRoom(result->data);
  return fits;
}

/// Such a variable starts at its lowest value, which may be an index.
bool readsUnsetVariable(const Body &body) {
  return llvm::any_of(body.code[Body::entry].live,
                      [&](VariableId live) { return !llvm::is_contained(body.parameters, live); });
}

std::optional<Symmetric> tryFamily(const System &system, FamilyId family,
                                   const Vocabulary &vocabulary) {
  auto ownIndexes = symmetry::findOwnIndexes(system, vocabulary.families[family]);
  if (!ownIndexes)
    return std::nullopt;
  symmetry::IndexFlow flow(system, family, vocabulary, *ownIndexes);
  if (flow.tellsMembersApart())
    return std::nullopt;
  Symmetric symmetric = {system, family};
  if (!findIndexPlaces(symmetric, flow, vocabulary) ||
      !symmetry::replaceFillers(symmetric, flow, *ownIndexes, vocabulary))
    return std::nullopt;
  return symmetric;
}

} // namespace

std::optional<Symmetric> findSymmetry(const System &original, const Vocabulary &vocabulary,
                                      llvm::function_ref<bool(const Family &)> suits) {
  constexpr uint32_t leastMembers = 3;
  std::vector<FamilyId> candidates;
  for (BodyId body : original.processes) {
    ProcessId process = original.bodies[body].process;
    const Family &family = vocabulary.families[vocabulary.processes[process]];
    if (family.size >= leastMembers && family.first == process.index && suits(family))
      candidates.push_back(vocabulary.processes[process]);
  }
  if (candidates.empty())
    return std::nullopt;
  std::ranges::stable_sort(candidates, std::greater(),
                           [&](FamilyId family) { return vocabulary.families[family].size; });

  System system = original;
  system.final = {};
  analyze(system);
  if (llvm::any_of(system.bodies, readsUnsetVariable))
    return std::nullopt;
  for (FamilyId family : candidates)
    if (std::optional<Symmetric> symmetric = tryFamily(system, family, vocabulary))
      return symmetric;
  return std::nullopt;
}

} // namespace parley
