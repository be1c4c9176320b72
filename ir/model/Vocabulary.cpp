#include "ir/model/Vocabulary.h"

#include "ir/support/Interner.h"
#include "ir/support/SignalName.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {

Vocabulary::Vocabulary() : labelIds(std::make_unique<Interner>()) {}
Vocabulary::~Vocabulary() = default;

FamilyId Vocabulary::addFamily(Family family) {
  FamilyId id(families.size());
  auto addMembers = [&](auto &members) {
    family.first = members.size();
    members.resize(members.size() + family.size, id);
  };
  switch (family.sort) {
  case Family::Sort::Process:
    addMembers(processes);
    break;
  case Family::Sort::Lock:
    addMembers(locks);
    break;
  case Family::Sort::Resource:
    addMembers(resources);
    break;
  }
  familyByName[family.name] = id;
  return families.add(std::move(family));
}

SignalId Vocabulary::addSignal(Signal signal) {
  auto &byName = signal.kind == Signal::Kind::Message ? messageByName : actionByName;
  byName[signal.name] = SignalId(signals.size());
  return signals.add(std::move(signal));
}

SignalId Vocabulary::findSignal(Signal::Kind kind, llvm::StringRef name) const {
  return (kind == Signal::Kind::Message ? messageByName : actionByName).lookup(name);
}

LabelId Vocabulary::label(SignalId signal, llvm::ArrayRef<int32_t> values) {
  llvm::SmallVector<uint32_t, 4> key = {signal.index};
  llvm::append_range(key, values);
  auto [id, isNew] = labelIds->intern(key);
  if (isNew)
    labels.add({signal, llvm::SmallVector<int32_t, 2>(values)});
  return LabelId(id);
}

ChannelId Vocabulary::channel(ProcessId sender, ProcessId receiver, SignalId message) {
  if (channelModel == ChannelModel::PerPair)
    message = {};
  auto [entry, isNew] = channelIds.try_emplace({sender, receiver, message});
  if (isNew)
    entry->second = channels.add({sender, receiver, message});
  return entry->second;
}

EventId Vocabulary::send(ProcessId sender, LabelId message, ProcessId receiver) {
  ChannelId via = channel(sender, receiver, labels[message].signal);
  return intern({Event::Kind::Send, sender, receiver, message, via});
}

EventId Vocabulary::receive(ProcessId receiver, LabelId message, ProcessId sender) {
  ChannelId via = channel(sender, receiver, labels[message].signal);
  return intern({Event::Kind::Receive, receiver, sender, message, via});
}

EventId Vocabulary::action(ProcessId process, LabelId action) {
  return intern({Event::Kind::Action, process, {}, action, {}});
}

EventId Vocabulary::intern(Event event) {
  auto [entry, isNew] =
      eventIds.try_emplace({unsigned(event.kind), event.process, event.peer, event.label});
  if (isNew)
    entry->second = events.add(event);
  return entry->second;
}

std::string Vocabulary::spellMember(FamilyId id, uint32_t member) const {
  const Family &family = families[id];
  std::string name = spellName(family.name);
  return family.indexed ? name + "[" + std::to_string(member - family.first) + "]" : name;
}

std::string Vocabulary::spell(ProcessId process) const {
  return spellMember(processes[process], process.index);
}

std::string Vocabulary::spell(LockId lock) const { return spellMember(locks[lock], lock.index); }

std::string Vocabulary::spell(ResourceId resource) const {
  return spellMember(resources[resource], resource.index);
}

std::string Vocabulary::spell(SymbolId symbol) const { return spellName(symbols[symbol].name); }

std::string Vocabulary::spell(LabelId id) const {
  const Label &label = labels[id];
  const Signal &signal = signals[label.signal];
  if (label.values.empty())
    return spellSignalName(signal.name);
  std::vector<std::string> values;
  for (auto [field, value] : llvm::zip(signal.fields, label.values))
    values.push_back(spell(field.type, value));
  return spellSignalName(signal.name) + "(" + llvm::join(values, ", ") + ")";
}

std::string Vocabulary::spell(EventId id) const {
  const Event &event = events[id];
  if (event.isAction())
    return spell(event.process) + " does " + spell(event.label);
  if (event.isSend())
    return spell(event.process) + " sends " + spell(event.label) + " to " + spell(event.peer);
  return spell(event.process) + " receives " + spell(event.label) + " from " + spell(event.peer);
}

std::string Vocabulary::spell(Type type) const {
  if (type.kind == Type::Kind::Int)
    return std::to_string(type.low) + ".." + std::to_string(type.high);
  return type.kind == Type::Kind::Bool ? "bool" : spellName(enums[type.enumeration].name);
}

std::string Vocabulary::spell(Type type, int64_t value) const {
  if (type.kind == Type::Kind::Bool)
    return value ? "true" : "false";
  if (type.kind == Type::Kind::Enum)
    return spellName(enums[type.enumeration].members[value]);
  return std::to_string(value);
}

std::string Vocabulary::describe(ChannelId id) const {
  const Channel &channel = channels[id];
  std::string kind = channel.message ? spellSignalName(signals[channel.message].name) + " " : "";
  return "the " + kind + "channel from " + spell(channel.sender) + " to " + spell(channel.receiver);
}

} // namespace parley
