#include "frontend/import/Importer.h"

#include "frontend/import/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

llvm::StringRef describe(const Family &family) {
  if (family.sort == Family::Sort::Process)
    return "a family of processes";
  return family.sort == Family::Sort::Lock ? "a lock" : "a resource";
}

std::optional<int32_t> parseValue(Type type, llvm::StringRef text, const Vocabulary &vocabulary) {
  if (int32_t number = 0; type.kind == Type::Kind::Int)
    return llvm::to_integer(text, number, 10) && type.contains(number) ? std::optional(number)
                                                                       : std::nullopt;
  for (int32_t value = type.low; value <= type.high; ++value)
    if (llvm::StringRef(vocabulary.spell(type, value)).trim('`') == text)
      return value;
  return std::nullopt;
}

} // namespace

Loc Importer::locate(llvm::StringRef slice) const {
  size_t begin = slice.data() - source.text.data();
  return source.loc(begin, begin + slice.size());
}

void Importer::refuse(Loc loc, const llvm::Twine &message) {
  diagnostics.report(Code::Limit, loc, message);
  tally.isRefused = true;
  throw Refused{message.str()};
}

void Importer::countNewName(Loc loc) {
  if (++tally.names > limits::importedNames)
    refuse(loc, "this is past the limit of " + llvm::Twine(limits::importedNames) +
                    " imported processes, messages and actions");
}

void Importer::approximate(Loc loc, llvm::StringRef message) {
  if (!failed() && reported.insert(message).second)
    diagnostics.report(Code::Approximated, loc, message);
}

void Importer::reportClash(Loc loc, const std::string &message, Loc declaration) {
  if (reported.insert(message).second)
    diagnostics.report(Code::TypeMismatch, loc, message).note(declaration, "it is declared here");
}

ProcessId Importer::findMember(llvm::StringRef name) const {
  if (!name.consume_back("]"))
    return {};
  auto [familyName, subscript] = name.rsplit('[');
  FamilyId id = vocabulary.findFamily(familyName);
  uint32_t index = 0;
  if (!id || subscript.getAsInteger(10, index))
    return {};
  const Family &family = vocabulary.families[id];
  bool fits = family.sort == Family::Sort::Process && family.indexed && index < family.size;
  return fits ? ProcessId(family.first + index) : ProcessId();
}

LabelId Importer::findValue(Signal::Kind kind, llvm::StringRef name) const {
  if (!name.consume_back(")"))
    return {};
  auto [signalName, list] = name.rsplit('(');
  SignalId id = vocabulary.findSignal(kind, signalName);
  if (!id || vocabulary.signals[id].fields.size() != list.count(',') + 1)
    return {};
  llvm::SmallVector<int32_t> values;
  for (llvm::StringRef text : llvm::split(list, ',')) {
    Type type = vocabulary.signals[id].fields[values.size()].type;
    std::optional<int32_t> value = parseValue(type, text.trim(), vocabulary);
    if (!value)
      return {};
    values.push_back(*value);
  }
  return vocabulary.label(id, values);
}

ProcessId Importer::participant(llvm::StringRef written, llvm::StringRef name, Loc loc) {
  ProcessId id = process(name, loc);
  if (firstWritten.try_emplace(id, written).first->second != written)
    approximate(loc, "participants whose names differ only in markup or spacing are read as one");
  return id;
}

ProcessId Importer::process(llvm::StringRef name, Loc loc) {
  std::string fitName = toName(name);
  if (fitName.empty())
    fitName = "unnamed";
  FamilyId id = vocabulary.findFamily(fitName);
  if (ProcessId member = id ? ProcessId() : findMember(fitName))
    return member;
  if (!id) {
    countNewName(loc);
    id = vocabulary.addFamily({.name = fitName, .loc = loc});
  }
  const Family &family = vocabulary.families[id];
  if (family.sort != Family::Sort::Process || family.indexed)
    reportClash(loc, quote(fitName) + " is a process here, but also " + describe(family).str(),
                family.loc);
  return ProcessId(family.first);
}

LabelId Importer::label(Signal::Kind kind, llvm::StringRef text, Loc loc) {
  budget.check();
  std::string name = toName(text);
  SignalId id = vocabulary.findSignal(kind, name);
  if (LabelId value = id ? LabelId() : findValue(kind, name))
    return value;
  if (!id) {
    countNewName(loc);
    id = vocabulary.addSignal({.kind = kind, .name = name, .loc = loc});
  }
  const Signal &signal = vocabulary.signals[id];
  if (!signal.fields.empty())
    reportClash(loc,
                (kind == Signal::Kind::Message ? "message " : "action ") + quote(name) +
                    " is declared with fields, which this does not give",
                signal.loc);
  return vocabulary.label(id);
}

} // namespace parley
