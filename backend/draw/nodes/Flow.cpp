// Charts and graphs as flow charts.

#include "backend/draw/nodes/NodePicture.h"

#include "backend/draw/Text.h"
#include "backend/readable/Levels.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::draw {
namespace {

using outline::Statement;

class FlowBuilder {
public:
  FlowBuilder(const Vocabulary &vocabulary, Budget &budget)
      : vocabulary(vocabulary), budget(budget) {}

  NodePicture build(const outline::Block &block) && {
    VertexId start = add(Vertex::Shape::Start);
    Exits exits = addBlock({start}, block);
    join(exits, add(Vertex::Shape::End));
    return std::move(picture);
  }

private:
  /// The vertices that lead to whatever comes next.
  using Exits = llvm::SmallVector<VertexId, 2>;

  VertexId add(Vertex::Shape shape) { return picture.vertices.add({shape, "", {}, group}); }
  VertexId join(const Exits &exits, VertexId next);
  Exits gather(Exits exits);
  std::string describe(const Statement &statement) const;
  VertexId addBox(llvm::StringRef name, llvm::ArrayRef<Statement> events);
  Exits addBlock(Exits exits, llvm::ArrayRef<Statement> statements);
  Exits addFragment(const Exits &exits, const Statement &fragment);
  std::pair<VertexId, Exits> addPart(const outline::Part &part);
  Exits addGraph(const Exits &exits, llvm::ArrayRef<outline::Part> parts);

  const Vocabulary &vocabulary;
  Budget &budget;
  NodePicture picture;
  GroupId group;
};

VertexId FlowBuilder::join(const Exits &exits, VertexId next) {
  for (VertexId exit : exits)
    picture.edges.push_back({exit, next});
  return next;
}

/// For where several edges would otherwise leave each of the exits.
FlowBuilder::Exits FlowBuilder::gather(Exits exits) {
  return exits.size() > 1 ? Exits{join(exits, add(Vertex::Shape::Junction))} : std::move(exits);
}

std::string FlowBuilder::describe(const Statement &statement) const {
  const Event &event = vocabulary.events[statement.event];
  auto nameOf = [&](auto id) { return isolate(bare(vocabulary.spell(id))); };
  std::string process = nameOf(event.process);
  std::string label = nameOf(event.label);
  if (event.isAction())
    return process + " does " + label;
  if (statement.kind == Statement::Kind::Arrow)
    return process + " → " + nameOf(event.peer) + ": " + label;
  if (event.isSend())
    return process + " sends " + label + " to " + nameOf(event.peer);
  return process + " receives " + label + " from " + nameOf(event.peer);
}

VertexId FlowBuilder::addBox(llvm::StringRef name, llvm::ArrayRef<Statement> events) {
  Vertex box = {Vertex::Shape::Box, name.str(), {}, group};
  for (const Statement &event : events) {
    budget.check();
    box.content.push_back(describe(event));
  }
  return picture.vertices.add(std::move(box));
}

FlowBuilder::Exits FlowBuilder::addBlock(Exits exits, llvm::ArrayRef<Statement> statements) {
  while (!statements.empty()) {
    llvm::ArrayRef<Statement> events = outline::leadingEvents(statements);
    if (events.empty())
      exits = addFragment(exits, statements.consume_front());
    else
      exits = {join(exits, addBox("", events))};
    statements = statements.drop_front(events.size());
  }
  return exits;
}

FlowBuilder::Exits FlowBuilder::addFragment(const Exits &exits, const Statement &fragment) {
  if (fragment.kind == Statement::Kind::Graph)
    return addGraph(exits, fragment.parts);
  bool isPar = fragment.kind == Statement::Kind::Par;
  VertexId fork = join(exits, add(isPar ? Vertex::Shape::Bar : Vertex::Shape::Choice));
  Exits onward;
  for (const outline::Block &block : fragment.blocks) {
    Exits own = addBlock({fork}, block);
    onward.append(isPar ? gather(own) : own);
  }
  if (isPar)
    return {join(onward, add(Vertex::Shape::Bar))};
  if (fragment.kind == Statement::Kind::Loop)
    return {join(onward, fork)};
  if (fragment.kind == Statement::Kind::Opt)
    onward.push_back(fork);
  return onward;
}

/// Gives its entry and its exits.
std::pair<VertexId, FlowBuilder::Exits> FlowBuilder::addPart(const outline::Part &part) {
  if (outline::leadingEvents(part.body).size() == part.body.size()) {
    VertexId box = addBox(part.name, part.body);
    return {box, {box}};
  }
  llvm::SaveAndRestore inside(group, picture.groups.add({part.name, group}));
  VertexId entry = add(Vertex::Shape::Junction);
  return {entry, gather(addBlock({entry}, part.body))};
}

FlowBuilder::Exits FlowBuilder::addGraph(const Exits &exits, llvm::ArrayRef<outline::Part> parts) {
  std::vector<std::pair<VertexId, Exits>> drawn = {{{}, gather(exits)}, {}};
  for (const outline::Part &part : parts.drop_front(drawn.size()))
    drawn.push_back(addPart(part));
  Exits onward;
  for (auto [part, vertices] : llvm::zip_equal(parts, drawn)) {
    for (uint32_t next : part.successors) {
      if (next == Statement::end)
        onward.append(vertices.second);
      else
        join(vertices.second, drawn[next].first);
    }
  }
  return onward;
}

} // namespace

NodePicture pictureOf(const outline::Block &block, const Vocabulary &vocabulary, Budget &budget) {
  return FlowBuilder(vocabulary, budget).build(block);
}

} // namespace parley::draw
