// The code of a system as machines. Variables stay on the edges, as in the source.

#include "backend/draw/nodes/NodePicture.h"

#include "backend/draw/Text.h"
#include "ir/system/Spell.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace parley::draw {
namespace {

class MachineDrawer {
public:
  MachineDrawer(const System &system, const Body &body, const Vocabulary &vocabulary,
                Budget &budget)
      : system(system), body(body), speller(system, vocabulary), budget(budget) {}

  NodePicture draw() &&;

private:
  using Kind = Instruction::Kind;

  struct Way {
    /// Empty for a silent move.
    std::string label;
    /// None if it leaves the body.
    PointId target;
  };

  struct Point {
    std::vector<Way> ways;
    size_t waysIn = 0;
    /// Its labels in the source.
    llvm::SmallSetVector<MarkId, 1> marks;
    bool isInsideStep = false;
  };

  bool isFinal(PointId point) const;
  PointId pastJumps(PointId point);
  std::string guardOf(TermId term) const { return term ? "[" + speller.spell(term) + "]" : ""; }
  std::vector<Way> waysFrom(const Instruction &instruction) const;
  void explore();
  VertexId vertexOf(PointId point);
  void drawState(PointId state);

  const System &system;
  const Body &body;
  TermSpeller speller;
  Budget &budget;
  NodePicture picture;
  Store<PointId, Point> points{body.code.size()};
  Store<PointId, PointId> destinations{body.code.size()};
  llvm::MapVector<PointId, VertexId> states;
};

bool MachineDrawer::isFinal(PointId point) const {
  if (!point)
    return true;
  const Instruction &instruction = body.code[point];
  if (instruction.kind == Kind::End)
    return body.process || instruction.implicit;
  return instruction.kind == Kind::Return && !instruction.value;
}

/// Labels that are passed on the way go to the point that is reached.
PointId MachineDrawer::pastJumps(PointId point) {
  llvm::SmallSetVector<PointId, 4> chain;
  while (!destinations[point] && chain.insert(point) && body.code[point].kind == Kind::Skip)
    point = body.code[point].next;
  PointId destination = destinations[point] ? destinations[point] : point;
  for (PointId passed : chain) {
    destinations[passed] = destination;
    points[destination].marks.insert_range(body.code[passed].marks);
  }
  return destination;
}

std::vector<MachineDrawer::Way> MachineDrawer::waysFrom(const Instruction &instruction) const {
  std::vector<Way> ways;
  switch (instruction.kind) {
  case Kind::Skip:
    return {{"", instruction.next}};
  case Kind::Branch:
    for (PointId next : system.successors(instruction))
      ways.push_back({next == instruction.next ? "[else]" : guardOf(instruction.value), next});
    return ways;
  case Kind::Choose:
    for (const CodeBlock &block : instruction.blocks)
      ways.push_back({guardOf(block.guard), block.entry});
    if (instruction.next)
      ways.push_back({"", instruction.next});
    return ways;
  case Kind::Try:
    return {{"try " + speller.spellLock(instruction), instruction.next},
            {"[" + speller.spell(instruction.subject) + " is busy]", instruction.otherwise}};
  case Kind::Atomic:
    return {{instruction.value ? "await " + speller.spell(instruction.value) : "atomic",
             instruction.blocks[0].entry}};
  case Kind::Return:
  case Kind::End:
    return {{speller.spellStatement(instruction), {}}};
  default:
    return {{speller.spellStatement(instruction), instruction.next}};
  }
}

void MachineDrawer::explore() {
  std::vector<PointId> pending = {pastJumps(Body::entry)};
  points[pending.front()].waysIn = 1;
  while (!pending.empty()) {
    budget.check();
    PointId point = pending.back();
    pending.pop_back();
    const Instruction &instruction = body.code[point];
    if (instruction.kind == Kind::Atomic)
      for (uint32_t inner :
           llvm::seq(instruction.blocks[0].begin.index, instruction.blocks[0].end.index))
        points[PointId(inner)].isInsideStep = true;
    if (!isFinal(point))
      points[point].ways = waysFrom(instruction);
    for (Way &way : points[point].ways) {
      way.target = way.target ? pastJumps(way.target) : way.target;
      if (way.target && points[way.target].waysIn++ == 0)
        pending.push_back(way.target);
    }
  }
}

VertexId MachineDrawer::vertexOf(PointId point) {
  auto [entry, isNew] = states.try_emplace(point);
  if (!isNew)
    return entry->second;
  Vertex vertex = {isFinal(point) ? Vertex::Shape::FinalState : Vertex::Shape::State};
  if (point && points[point].isInsideStep)
    vertex.shape = Vertex::Shape::Junction;
  else if (point)
    for (MarkId mark : points[point].marks)
      vertex.name += system.marks[mark] + "\n";
  return entry->second = picture.vertices.add(std::move(vertex));
}

/// A state takes over the moves of a point that only its own silent move leads to, so that a
/// `choice` is one state with an edge for the first statement of each branch.
void MachineDrawer::drawState(PointId state) {
  VertexId vertex = vertexOf(state);
  std::vector<Way> ways = points[state].ways;
  for (size_t index = 0; index < ways.size(); ++index) {
    auto [label, target] = ways[index];
    bool isSilent = label.empty() && points[target].marks.empty();
    if (isSilent && isFinal(target))
      picture.vertices[vertex].shape = Vertex::Shape::FinalState;
    else if (isSilent && points[target].waysIn == 1 && !points[target].ways.empty())
      llvm::append_range(ways, points[target].ways);
    else
      picture.edges.push_back({vertex, vertexOf(target), bare(label),
                               label.empty() ? Edge::Style::Dashed : Edge::Style::Solid});
  }
}

NodePicture MachineDrawer::draw() && {
  explore();
  VertexId start = picture.vertices.add({Vertex::Shape::Start});
  picture.edges.push_back({start, vertexOf(pastJumps(Body::entry))});
  for (size_t drawn = 0; drawn < states.size();)
    if (PointId state = states.begin()[drawn++].first)
      drawState(state);
  return std::move(picture);
}

void addMachine(const NodePicture &machine, const std::string &name, NodePicture &picture) {
  GroupId group = picture.groups.add({name});
  size_t first = picture.vertices.size();
  for (const Vertex &vertex : machine.vertices)
    picture.vertices[picture.vertices.add(vertex)].group = group;
  for (const Edge &edge : machine.edges)
    picture.edges.push_back({VertexId(first + edge.from.index), VertexId(first + edge.to.index),
                             edge.label, edge.style});
}

} // namespace

NodePicture pictureOf(const System &system, const Vocabulary &vocabulary, Budget &budget) {
  auto machineOf = [&](BodyId id) {
    return MachineDrawer(system, system.bodies[id], vocabulary, budget).draw();
  };
  NodePicture picture;
  // Neighbours in a family that look alike are drawn once.
  for (llvm::ArrayRef<BodyId> rest = system.processes; !rest.empty();) {
    NodePicture machine = machineOf(rest.front());
    ProcessId first = system.bodies[rest.consume_front()].process;
    ProcessId last = first;
    auto isAlike = [&](BodyId id) {
      ProcessId process = system.bodies[id].process;
      if (process.index != last.index + 1 ||
          vocabulary.processes[process] != vocabulary.processes[first])
        return false;
      NodePicture other = machineOf(id);
      return other.edges == machine.edges && llvm::equal(other.vertices, machine.vertices);
    };
    while (!rest.empty() && isAlike(rest.front()))
      last = system.bodies[rest.consume_front()].process;
    std::string name = vocabulary.spell(first);
    addMachine(machine, bare(last == first ? name : name + " to " + vocabulary.spell(last)),
               picture);
  }
  for (BodyId id : system.bodies.ids())
    if (!system.bodies[id].process)
      addMachine(machineOf(id), "proc " + system.bodies[id].name, picture);
  return picture;
}

} // namespace parley::draw
