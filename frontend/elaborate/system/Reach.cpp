// The errors that depend on which code can be reached, and by which threads.

#include "frontend/elaborate/system/SystemElaborator.h"

#include "ir/support/Text.h"
#include "ir/system/CodeGraph.h"

namespace parley::elaborate {
namespace {

using Kind = Instruction::Kind;

bool talks(const Instruction &instruction) {
  return instruction.kind == Kind::Send || instruction.kind == Kind::Receive;
}

void checkPeer(Context &context, const System &system, const Term &peer,
               const llvm::DenseSet<FamilyId> &withCode) {
  const Vocabulary &vocabulary = context.vocabulary;
  std::string name;
  if (peer.kind == Term::Kind::Constant && !system.bodyOf(ProcessId(peer.value)))
    name = vocabulary.spell(ProcessId(peer.value));
  else if (peer.kind == Term::Kind::Member && !withCode.contains(peer.family))
    name = vocabulary.families[peer.family].name;
  if (!name.empty())
    context.diagnostics.report(Code::UnknownName, peer.loc,
                               quote(name) + " has no code in this system");
}

/// Only a `goto` can lead to a use of a variable without passing its declaration.
void checkDeclarationsRun(Context &context, const System &system, const Body &body) {
  llvm::DenseSet<VariableId> exempt(body.parameters.begin(), body.parameters.end());
  const std::vector<VariableId> &live = body.code[Body::entry].live;
  if (live.size() <= exempt.size() &&
      llvm::all_of(live, [&](VariableId id) { return exempt.contains(id); }))
    return;
  system.walk(system.final, [&](const Term &term) {
    if (term.variable)
      exempt.insert(term.variable);
  });
  for (VariableId id : live)
    if (!exempt.contains(id))
      context.diagnostics.report(Code::Misplaced, system.variables[id].loc,
                                 "a 'goto' jumps past this declaration of " +
                                     quote(system.variables[id].name) + " to a place that uses it");
}

} // namespace

void checkReachableCode(Context &context, const System &system) {
  CodeGraph graph(system);
  std::vector<uint32_t> entries;
  entries.reserve(system.processes.size());
  llvm::DenseSet<FamilyId> withCode;
  for (BodyId body : system.processes) {
    entries.push_back(graph.vertex(body));
    withCode.insert(context.vocabulary.processes[system.bodies[body].process]);
  }

  std::vector<uint32_t> spawned;
  llvm::BitVector runs = reachable(graph.arcs, entries);
  for (uint32_t vertex : runs.set_bits()) {
    const Instruction &instruction = graph.at(vertex);
    if (talks(instruction))
      checkPeer(context, system, system.terms[instruction.subject], withCode);
    if (instruction.kind == Kind::Spawn)
      spawned.push_back(graph.vertex(instruction.callee));
  }
  llvm::BitVector runsSpawned = reachable(graph.arcs, spawned);
  for (uint32_t vertex : runsSpawned.set_bits())
    if (talks(graph.at(vertex)))
      context.diagnostics.report(Code::Misplaced, graph.at(vertex).loc,
                                 "a spawned thread can come here, but only a process may send or "
                                 "receive");
  for (const Body &body : system.bodies)
    checkDeclarationsRun(context, system, body);
}

} // namespace parley::elaborate
