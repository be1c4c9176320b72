#include "passes/system/Footprints.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

namespace parley {
namespace {

uint64_t bitsOfRange(uint32_t first, uint32_t count) {
  return llvm::rotl(llvm::maskTrailingOnes<uint64_t>(std::min(count, 64U)), int(first % 64));
}

} // namespace

Footprints::Footprints(const System &system, const Vocabulary &vocabulary)
    : system(system), vocabulary(vocabulary), flow(system) {
  for (BodyId body : system.bodies.ids())
    for (PointId point : system.bodies[body].code.ids())
      futures.push_back(ofStep({body, point}));
  if (!llvm::all_of(futures, [](const Footprint &own) { return own.empty(); }))
    propagate();
  needs.resize(futures.size());
  if (system.sharedSize > 0)
    findNeeds();
}

uint64_t Footprints::sharedBits(const Term &term) const {
  if (term.kind != Term::Kind::Variable && term.kind != Term::Kind::Element)
    return 0;
  const Variable &variable = system.variables[term.variable];
  if (!variable.isShared())
    return 0;
  if (term.kind == Term::Kind::Element && system.terms[term.left].kind == Term::Kind::Constant)
    return bitsOfRange(variable.slot + system.terms[term.left].value, 1);
  return bitsOfRange(variable.slot, variable.length);
}

uint64_t Footprints::lockBits(const Term &term) const {
  if (term.kind == Term::Kind::Constant)
    return bitsOfRange(term.value, 1);
  if (term.kind != Term::Kind::Member)
    return UINT64_MAX;
  const Family &family = vocabulary.families[term.family];
  return bitsOfRange(family.first, family.size);
}

uint64_t Footprints::readBy(const Instruction &instruction) const {
  const Term *target =
      instruction.kind == Instruction::Kind::Assign ? &system.terms[instruction.subject] : nullptr;
  uint64_t bits = 0;
  if (instruction.touchesShared)
    system.walk(instruction, [&](const Term &term) {
      if (&term != target)
        bits |= sharedBits(term);
    });
  return bits;
}

/// The bits all of whose values it surely replaces. A bit that stands for several slots is left
/// out.
uint64_t Footprints::replacedBy(const Instruction &instruction) const {
  if (instruction.kind != Instruction::Kind::Assign)
    return 0;
  const Term &target = system.terms[instruction.subject];
  if (target.kind == Term::Kind::Element && system.terms[target.left].kind != Term::Kind::Constant)
    return 0;
  uint32_t extraSlots = std::max(system.sharedSize, Footprint::bits) - Footprint::bits;
  return sharedBits(target) & ~bitsOfRange(0, extraSlots);
}

Footprint Footprints::ofInstruction(const Instruction &instruction) const {
  using enum Instruction::Kind;
  Footprint footprint = {.reads = readBy(instruction)};
  if (instruction.kind == Assign)
    footprint.writes = sharedBits(system.terms[instruction.subject]);
  if (llvm::is_contained({Acquire, Release, Try}, instruction.kind))
    footprint.locks = lockBits(system.terms[instruction.subject]);
  return footprint;
}

void Footprints::propagate() {
  Digraph members = findComponents(flow.arcs).members();
  for (uint32_t component : llvm::seq<uint32_t>(0, members.size())) {
    Footprint all;
    for (uint32_t point : members.successors(component)) {
      all |= futures[point];
      for (uint32_t next : flow.arcs.successors(point))
        all |= futures[next];
    }
    for (uint32_t point : members.successors(component))
      futures[point] = all;
  }
}

void Footprints::findNeeds() {
  system.walk(system.final, [&](const Term &term) { neededByFinal |= sharedBits(term); });
  std::vector<uint32_t> pending;
  for (uint32_t vertex = 0; vertex < needs.size(); ++vertex) {
    needs[vertex] = readBy(flow.at(vertex));
    pending.push_back(vertex);
  }
  Digraph predecessors = flow.arcs.reversed();
  while (!pending.empty()) {
    uint32_t vertex = pending.back();
    pending.pop_back();
    for (uint32_t before : predecessors.successors(vertex)) {
      uint64_t more = needs[vertex] & ~needs[before] & ~replacedBy(flow.at(before));
      needs[before] |= more;
      if (more)
        pending.push_back(before);
    }
  }
}

Footprint Footprints::ofStep(const Frame &frame) const {
  const Body &body = system.bodies[frame.body];
  const Instruction &instruction = body.code[frame.point];
  Footprint footprint = ofInstruction(instruction);
  if (instruction.kind == Instruction::Kind::Atomic)
    for (const CodeBlock &block : instruction.blocks)
      for (uint32_t point : llvm::seq(block.begin.index, block.end.index))
        footprint |= ofInstruction(body.code[PointId(point)]);
  return footprint;
}

/// Where the thread is, and where each open call may go on.
llvm::SmallVector<uint32_t> Footprints::verticesOf(const Stack &stack) const {
  llvm::SmallVector<uint32_t> vertices = {flow.vertex(stack.back().body, stack.back().point)};
  for (const Frame &caller : llvm::drop_end(stack)) {
    const Instruction &call = system.bodies[caller.body].code[caller.point];
    for (PointId next : {call.next, call.otherwise})
      if (next)
        vertices.push_back(flow.vertex(caller.body, next));
  }
  return vertices;
}

Footprint Footprints::ofFuture(const Stack &stack) const {
  Footprint future;
  for (uint32_t vertex : verticesOf(stack))
    future |= futures[vertex];
  return future;
}

uint64_t Footprints::neededBy(const Stack &stack) const {
  uint64_t needed = neededByFinal;
  for (uint32_t vertex : verticesOf(stack))
    needed |= needs[vertex];
  return needed;
}

} // namespace parley
