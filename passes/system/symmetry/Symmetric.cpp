#include "passes/system/symmetry/Symmetric.h"

#include "passes/system/symmetry/Alike.h"
#include "passes/system/symmetry/Fillers.h"

namespace parley {
namespace {

/// Notes the places that hold indexes of the last family. Gives false if one has no room for some
/// member, or serves another family too.
bool findIndexPlaces(Symmetric &symmetric, const symmetry::IndexFlow &flow,
                     const Vocabulary &vocabulary) {
  const System &system = symmetric.system;
  FamilyId family = symmetric.families.back();
  uint32_t size = vocabulary.families[family].size;
  auto hasRoom = [&](Type type) { return type.contains(0) && type.contains(size - 1); };
  bool fits = true;
  for (VariableId id : system.variables.ids()) {
    if (flow.holdsIndexes(id)) {
      fits &= symmetric.indexVariables.try_emplace(id, family).second;
      fits &= hasRoom(system.variables[id].type.data);
    }
    if (flow.hasIndexSubscripts(id)) {
      fits &= symmetric.indexedArrays.try_emplace(id, family).second;
      fits &= system.variables[id].length == size;
    }
  }
  for (SignalId signal : vocabulary.signals.ids()) {
    for (auto [place, field] : llvm::enumerate(vocabulary.signals[signal].fields)) {
      if (flow.holdsIndexes(signal, place)) {
        fits &= symmetric.indexFields.try_emplace({signal, place}, family).second;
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

std::optional<Symmetric> withFamily(const Symmetric &known, FamilyId family,
                                    const Vocabulary &vocabulary) {
  const System &system = known.system;
  auto ownIndexes = symmetry::findOwnIndexes(system, vocabulary.families[family]);
  if (!ownIndexes)
    return std::nullopt;
  symmetry::IndexFlow flow(system, family, vocabulary, *ownIndexes);
  if (flow.tellsMembersApart())
    return std::nullopt;
  Symmetric symmetric = known;
  symmetric.families.push_back(family);
  if (!findIndexPlaces(symmetric, flow, vocabulary) ||
      !symmetry::replaceFillers(symmetric, flow, *ownIndexes, vocabulary))
    return std::nullopt;
  return symmetric;
}

/// Largest first.
std::vector<FamilyId> findCandidates(const System &system, const Vocabulary &vocabulary,
                                     llvm::function_ref<bool(const Family &)> suits) {
  constexpr uint32_t leastMembers = 3;
  std::vector<FamilyId> candidates;
  for (BodyId body : system.processes) {
    ProcessId process = system.bodies[body].process;
    const Family &family = vocabulary.families[vocabulary.processes[process]];
    if (family.size >= leastMembers && family.first == process.index && suits(family))
      candidates.push_back(vocabulary.processes[process]);
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [&](FamilyId family) { return vocabulary.families[family].size; });
  return candidates;
}

} // namespace

std::optional<Symmetric> findSymmetry(const System &system, const Vocabulary &vocabulary,
                                      llvm::function_ref<bool(const Family &)> suits,
                                      size_t mostFamilies) {
  std::vector<FamilyId> candidates = findCandidates(system, vocabulary, suits);
  if (candidates.empty())
    return std::nullopt;
  Symmetric symmetric;
  symmetric.system = system;
  symmetric.system.final = {};
  analyze(symmetric.system);
  if (llvm::any_of(symmetric.system.bodies, readsUnsetVariable))
    return std::nullopt;
  for (FamilyId family : candidates) {
    if (std::optional<Symmetric> larger = withFamily(symmetric, family, vocabulary))
      symmetric = std::move(*larger);
    if (symmetric.families.size() == mostFamilies)
      break;
  }
  if (symmetric.families.empty())
    return std::nullopt;
  return symmetric;
}

} // namespace parley
