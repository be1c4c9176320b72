#include "passes/system/symmetry/Renaming.h"

namespace parley::symmetry {

Renaming::Renaming(const Symmetric &symmetric, FamilyId family, const Frames &frames)
    : symmetric(symmetric), family(family),
      sortedLater(symmetric.families.begin(), llvm::find(symmetric.families, family)),
      frames(frames) {
  for (VariableId id : frames.system.variables.ids())
    if (frames.system.variables[id].isShared())
      sharedVariables.push_back(id);
}

Renaming::Sort Renaming::sortOf(VariableId variable) const {
  if (frames.system.variables[variable].type.sort == ValueType::Sort::Process)
    return processes;
  return {.indexOf = symmetric.indexVariables.lookup(variable)};
}

Renaming::Sort Renaming::sortOf(SignalId signal, uint32_t field) const {
  return {.indexOf = symmetric.indexFields.lookup({signal, field})};
}

std::optional<uint32_t> Renaming::memberOf(FamilyId among, int32_t value, Sort sort) const {
  const Family &members = frames.vocabulary.families[among];
  uint32_t member = uint32_t(value) - (sort.isProcess ? members.first : 0);
  if ((sort.isProcess || sort.indexOf == among) && member < members.size)
    return member;
  return std::nullopt;
}

int32_t Renaming::rename(int32_t value, Sort sort, Permutation permutation) const {
  std::optional<uint32_t> member = memberOf(family, value, sort);
  return member ? int32_t(value - *member + permutation[*member]) : value;
}

ProcessId Renaming::rename(ProcessId process, Permutation permutation) const {
  return ProcessId(rename(int32_t(process.index), processes, permutation));
}

void Renaming::rename(Values &values, llvm::ArrayRef<VariableId> variables,
                      Permutation permutation) const {
  const Values before = values;
  for (VariableId id : variables) {
    const Variable &variable = frames.system.variables[id];
    Sort sort = sortOf(id);
    bool moves = symmetric.indexedArrays.lookup(id) == family;
    for (uint32_t element = 0; element < variable.length; ++element)
      values[variable.slot + (moves ? permutation[element] : element)] =
          rename(before[variable.slot + element], sort, permutation);
  }
}

void Renaming::rename(Stack &stack, Permutation permutation) const {
  for (Frame &frame : stack) {
    rename(frame.values, frames.at(frame).live, permutation);
    if (ProcessId process = frames.system.bodies[frame.body].process)
      frame.body = frames.system.bodyOf(rename(process, permutation));
    // The 0 that a call leaves of its arguments is no index.
    if (&frame != &stack.back())
      frame = frames.suspend(std::move(frame));
  }
}

void Renaming::rename(Position &position, Permutation permutation) const {
  rename(position.stack, permutation);
  for (Stack &stack : llvm::concat<Stack>(position.offers, position.commitments))
    rename(stack, permutation);
}

void Renaming::rename(Label &message, Permutation permutation) const {
  for (auto [field, value] : llvm::enumerate(message.values))
    value = rename(value, sortOf(message.signal, field), permutation);
}

void Renaming::renameShared(Values &shared, Permutation permutation) const {
  rename(shared, sharedVariables, permutation);
}

uint64_t Renaming::anonymize(int32_t value, Sort sort, Portrait &portrait) const {
  if (std::optional<uint32_t> member = memberOf(family, value, sort)) {
    portrait.mentions.push_back({*member, portrait.rest});
    return UINT64_MAX;
  }
  for (FamilyId later : sortedLater)
    if (memberOf(later, value, sort))
      return UINT64_MAX - 1 - later.index;
  return uint32_t(value);
}

void Renaming::portray(ProcessId process, Portrait &portrait) const {
  portrait.add(anonymize(int32_t(process.index), processes, portrait));
}

void Renaming::portray(const Values &values, VariableId id, Portrait &portrait) const {
  const Variable &variable = frames.system.variables[id];
  Sort sort = sortOf(id);
  FamilyId subscripts = symmetric.indexedArrays.lookup(id);
  bool isUnordered = llvm::is_contained(sortedLater, subscripts);
  uint64_t unordered = 0;
  portrait.add(variable.slot);
  for (uint32_t element = 0; element < variable.length; ++element) {
    uint64_t value = anonymize(values[variable.slot + element], sort, portrait);
    if (subscripts == family)
      portrait.mentions.push_back({element, llvm::hash_combine(portrait.rest, value)});
    else if (isUnordered)
      unordered += llvm::hash_value(value);
    else
      portrait.add(value);
  }
  if (isUnordered)
    portrait.add(unordered);
}

void Renaming::portray(const Stack &stack, Portrait &portrait) const {
  for (const Frame &frame : stack) {
    if (ProcessId process = frames.system.bodies[frame.body].process)
      portray(process, portrait);
    else
      portrait.add(frame.body.index);
    portrait.add(frame.point.index);
    for (VariableId variable : frames.at(frame).live)
      portray(frame.values, variable, portrait);
  }
}

void Renaming::portray(const Label &message, Portrait &portrait) const {
  portrait.add(message.signal.index);
  for (auto [field, value] : llvm::enumerate(message.values))
    portrait.add(anonymize(value, sortOf(message.signal, field), portrait));
}

void Renaming::portrayShared(const Values &shared, Portrait &portrait) const {
  for (VariableId variable : sharedVariables)
    portray(shared, variable, portrait);
}

} // namespace parley::symmetry
