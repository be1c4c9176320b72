#include "passes/system/symmetry/Renaming.h"

namespace parley::symmetry {

Renaming::Renaming(const Symmetric &symmetric, const Frames &frames)
    : family(frames.vocabulary.families[symmetric.family]), symmetric(symmetric), frames(frames) {
  for (VariableId id : frames.system.variables.ids())
    if (frames.system.variables[id].isShared())
      sharedVariables.push_back(id);
}

Renaming::Origin Renaming::originOf(VariableId variable) const {
  if (frames.system.variables[variable].type.sort == ValueType::Sort::Process)
    return family.first;
  return symmetric.indexVariables.contains(variable) ? Origin(0) : std::nullopt;
}

Renaming::Origin Renaming::originOf(SignalId signal, uint32_t field) const {
  return symmetric.indexFields.contains({signal, field}) ? Origin(0) : std::nullopt;
}

std::optional<uint32_t> Renaming::memberOf(int32_t value, Origin origin) const {
  if (origin && value >= *origin && uint32_t(value - *origin) < family.size)
    return value - *origin;
  return std::nullopt;
}

int32_t Renaming::rename(int32_t value, Origin origin, Permutation permutation) const {
  std::optional<uint32_t> member = memberOf(value, origin);
  return member ? int32_t(value - *member + permutation[*member]) : value;
}

ProcessId Renaming::rename(ProcessId process, Permutation permutation) const {
  return ProcessId(rename(int32_t(process.index), family.first, permutation));
}

void Renaming::rename(Values &values, llvm::ArrayRef<VariableId> variables,
                      Permutation permutation) const {
  const Values before = values;
  for (VariableId id : variables) {
    const Variable &variable = frames.system.variables[id];
    Origin origin = originOf(id);
    bool moves = symmetric.indexedArrays.contains(id);
    for (uint32_t element = 0; element < variable.length; ++element)
      values[variable.slot + (moves ? permutation[element] : element)] =
          rename(before[variable.slot + element], origin, permutation);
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
    value = rename(value, originOf(message.signal, field), permutation);
}

void Renaming::renameShared(Values &shared, Permutation permutation) const {
  rename(shared, sharedVariables, permutation);
}

uint64_t Renaming::anonymize(int32_t value, Origin origin, Portrait &portrait) const {
  std::optional<uint32_t> member = memberOf(value, origin);
  if (!member)
    return uint32_t(value);
  portrait.mentions.push_back({*member, portrait.rest});
  return UINT64_MAX;
}

void Renaming::portray(ProcessId process, Portrait &portrait) const {
  portrait.add(anonymize(int32_t(process.index), family.first, portrait));
}

void Renaming::portray(const Values &values, llvm::ArrayRef<VariableId> variables,
                       Portrait &portrait) const {
  for (VariableId id : variables) {
    const Variable &variable = frames.system.variables[id];
    Origin origin = originOf(id);
    bool isIndexed = symmetric.indexedArrays.contains(id);
    portrait.add(variable.slot);
    for (uint32_t element = 0; element < variable.length; ++element) {
      uint64_t value = anonymize(values[variable.slot + element], origin, portrait);
      if (isIndexed)
        portrait.mentions.push_back({element, llvm::hash_combine(portrait.rest, value)});
      else
        portrait.add(value);
    }
  }
}

void Renaming::portray(const Stack &stack, Portrait &portrait) const {
  for (const Frame &frame : stack) {
    if (ProcessId process = frames.system.bodies[frame.body].process)
      portray(process, portrait);
    else
      portrait.add(frame.body.index);
    portrait.add(frame.point.index);
    portray(frame.values, frames.at(frame).live, portrait);
  }
}

void Renaming::portray(const Label &message, Portrait &portrait) const {
  portrait.add(message.signal.index);
  for (auto [field, value] : llvm::enumerate(message.values))
    portrait.add(anonymize(value, originOf(message.signal, field), portrait));
}

void Renaming::portrayShared(const Values &shared, Portrait &portrait) const {
  portray(shared, sharedVariables, portrait);
}

} // namespace parley::symmetry
