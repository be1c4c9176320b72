#include "frontend/import/kmc/Kmc.h"

#include "frontend/import/kmc/Parse.h"
#include "ir/support/Text.h"
#include "ir/system/Machines.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::kmc {
namespace {

class MachineResolver {
public:
  explicit MachineResolver(Importer &importer) : importer(importer) {}

  std::vector<Machine> resolve(llvm::ArrayRef<WrittenMachine> written);

private:
  void declare(const WrittenMachine &written);
  ProcessId findPeer(llvm::StringRef name);
  EventId eventOf(const Communication &what, ProcessId process);

  Importer &importer;
  std::vector<Machine> machines;
  /// By what a communication calls them: a participant's name, or a machine's position.
  llvm::StringMap<size_t> peers;
  bool byPosition = false;
};

void MachineResolver::declare(const WrittenMachine &written) {
  byPosition = written.name.empty();
  std::string key = byPosition ? llvm::utostr(machines.size()) : written.name.str();
  std::string name = byPosition ? "M" + key : key;
  if (auto [entry, isNew] = peers.try_emplace(key, machines.size()); !isNew)
    importer.diagnostics
        .report(Code::Redefinition, written.loc, quote(name) + " already has a type")
        .note(machines[entry->second].loc, "it is here");
  machines.push_back({.process = importer.process(name, written.loc), .loc = written.loc});
}

ProcessId MachineResolver::findPeer(llvm::StringRef name) {
  if (auto peer = peers.find(name); peer != peers.end())
    return machines[peer->second].process;
  std::string message = "there is no participant " + quote(name);
  if (byPosition)
    message = "there is no machine " + quote(name) + "; they are numbered from 0 to " +
              llvm::utostr(machines.size() - 1);
  else if (!importer.failed())
    message += didYouMean(name, llvm::to_vector(peers.keys()));
  importer.diagnostics.report(Code::UnknownName, importer.locate(name), message);
  return {};
}

EventId MachineResolver::eventOf(const Communication &what, ProcessId process) {
  ProcessId peer = findPeer(what.peer);
  if (peer == process && !importer.failed())
    importer.diagnostics.report(Code::SelfMessage, what.loc, "a process cannot talk to itself");
  std::string name = what.label.str();
  if (!what.sort.empty())
    name += "<" + what.sort.str() + ">";
  LabelId message = importer.message(name, importer.locate(what.label));
  return what.isSend ? importer.vocabulary.send(process, message, peer)
                     : importer.vocabulary.receive(process, message, peer);
}

std::vector<Machine> MachineResolver::resolve(llvm::ArrayRef<WrittenMachine> written) {
  for (const WrittenMachine &machine : written)
    declare(machine);
  for (auto [machine, original] : llvm::zip(machines, written)) {
    Nfa &automaton = machine.automaton;
    while (automaton.states.size() < original.stateCount)
      automaton.addState();
    for (const auto &[source, what, target] : original.moves)
      automaton.addMove(source, eventOf(what, machine.process).index, target, what.loc);
    for (Nfa::StateData &state : automaton.states)
      state.accepting = state.moves.empty();
  }
  return std::move(machines);
}

} // namespace

std::optional<Object> read(Importer &importer) {
  std::vector<Machine> machines = MachineResolver(importer).resolve(parse(importer));
  if (importer.failed())
    return std::nullopt;
  return Object{.kind = ObjectKind::System,
                .loc = machines.front().loc,
                .body = makeBody(buildSystem(machines, importer.vocabulary))};
}

} // namespace parley::kmc
