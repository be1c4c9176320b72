#include "ir/system/Closure.h"

#include "ir/support/Digraph.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

using Kind = Instruction::Kind;

Positions::Closure::NodeId Positions::Closure::add(Stack stack) {
  llvm::SmallVector<uint32_t, 32> words;
  encode(stack, words);
  auto [id, isNew] = ids.intern(words);
  if (isNew)
    nodes.push_back({.stack = std::move(stack)});
  return id;
}

const Positions::Closure::Node &Positions::Closure::operator[](NodeId id) {
  Node &node = nodes[id];
  if (node.kind != Node::Kind::Unexplored)
    return node;
  try {
    explore(node);
  } catch (Fault &fault) {
    node.fail(std::move(fault));
  }
  return node;
}

void Positions::Closure::explore(Node &node) {
  const Frames &frames = positions.frames;
  const Frame &frame = node.stack.back();
  const Instruction &instruction = frames.at(frame);
  bool leaves = instruction.kind == Kind::Return || instruction.kind == Kind::End;
  if (instruction.isStep() || (leaves && node.stack.size() == 1)) {
    // For the fault that they may throw.
    if (!instruction.touchesShared)
      frames.operands(frame, positions.process);
    node.kind = leaves ? Node::Kind::End : Node::Kind::Step;
    return;
  }
  if (std::optional<Fault> fault = frames.falseAssertion(frame))
    return node.fail(std::move(*fault));
  for (Stack &successor : positions.successors(node.stack))
    node.successors.push_back(add(std::move(successor)));
  if (!node.successors.empty())
    node.kind = Node::Kind::Silent;
  else
    node.kind = instruction.kind == Kind::Call ? Node::Kind::TooDeep : Node::Kind::Stuck;
}

bool Positions::Closure::isReceive(NodeId id) {
  return (*this)[id].kind == Node::Kind::Step && instructionAt(id).kind == Kind::Receive;
}

Positions::Closure::Opening Positions::Closure::openingOf(NodeId id) {
  const Node &choice = (*this)[id];
  const System &system = positions.frames.system;
  bool mayReceive = system.receives && system.bodies[choice.stack.front().body].process;
  if (!mayReceive || choice.kind != Node::Kind::Silent || instructionAt(id).kind != Kind::Choose)
    return Opening::Nothing;
  auto [known, isNew] = openings.try_emplace(id, Opening::Nothing);
  if (!isNew)
    return known->second;

  size_t level = choice.stack.size() - 1;
  auto blocks = positions.frames.offeredBlocks(choice.stack.back());
  Opening opening = Opening::Nothing;
  for (auto [offered, entry] : llvm::zip(blocks, choice.successors)) {
    const CodeBlock &block = *offered;
    auto isOutside = [&](NodeId inner) {
      const Stack &stack = nodes[inner].stack;
      return stack.size() <= level || !block.contains(stack[level].point);
    };
    for (NodeId inner : reach(entry, isOutside)) {
      if (isOutside(inner))
        continue;
      // A receive may lie past the limit on depth, and to commit in its place would be wrong.
      if (isReceive(inner) || (*this)[inner].kind == Node::Kind::TooDeep)
        return known->second = Opening::Receive;
      if ((*this)[inner].kind == Node::Kind::Step)
        opening = Opening::OtherSteps;
    }
  }
  return known->second = opening;
}

std::vector<Positions::Closure::NodeId>
Positions::Closure::reach(llvm::ArrayRef<NodeId> sources,
                          llvm::function_ref<bool(NodeId)> stopsAt) {
  std::vector<NodeId> reached;
  llvm::SmallDenseSet<NodeId, 16> seen;
  llvm::SmallVector<NodeId, 16> pending(llvm::reverse(sources));
  while (!pending.empty()) {
    NodeId id = pending.pop_back_val();
    if (!seen.insert(id).second)
      continue;
    positions.budget.check();
    reached.push_back(id);
    if (!stopsAt(id))
      llvm::append_range(pending, llvm::reverse((*this)[id].successors));
  }
  return reached;
}

Positions::Closure::Nodes Positions::Closure::findSpins(llvm::ArrayRef<NodeId> region) {
  // Nodes outside the region are all one vertex, the last.
  llvm::SmallDenseMap<NodeId, uint32_t, 16> vertexOf;
  for (auto [vertex, id] : llvm::enumerate(region))
    vertexOf[id] = vertex;
  std::vector<Digraph::Arc> arcs;
  bool goesBack = false;
  for (auto [vertex, id] : llvm::enumerate(region)) {
    for (NodeId successor : (*this)[id].successors) {
      arcs.emplace_back(vertex, vertexOf.lookup_or(successor, region.size()));
      goesBack |= arcs.back().second <= vertex;
    }
  }
  if (!goesBack)
    return {};

  Components components = findComponents(Digraph(region.size() + 1, arcs));
  std::vector<bool> spins = components.cyclic;
  for (auto [from, to] : arcs)
    if (components.of[from] != components.of[to])
      spins[components.of[from]] = false;
  Nodes found;
  for (auto [vertex, id] : llvm::enumerate(region)) {
    if (spins[components.of[vertex]])
      found.push_back(id);
    spins[components.of[vertex]] = false;
  }
  return found;
}

} // namespace parley
