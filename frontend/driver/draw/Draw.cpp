// `parley draw`: chooses the picture of an object, and writes it.

#include "frontend/driver/Commands.h"

#include "backend/checks/Decide.h"
#include "backend/draw/Text.h"
#include "backend/draw/nodes/Dot.h"
#include "backend/draw/sequence/Chart.h"
#include "backend/draw/sequence/Svg.h"
#include "backend/events/EventStructure.h"
#include "backend/export/Export.h"
#include "frontend/driver/draw/Graphviz.h"
#include "frontend/import/Import.h"
#include "ir/source/Files.h"
#include "ir/support/Draft.h"
#include "ir/support/Text.h"
#include "passes/graph/Liveness.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace parley {
namespace {

bool writesAs(const Options &options, llvm::StringRef extension) {
  return llvm::sys::path::extension(options.output).equals_insensitive(extension);
}

/// Reports a request that no object could meet.
void checkRequest(const Options &options, Diagnostics &diagnostics) {
  bool exports = findExportFormat(options.output).has_value();
  if (!exports && !writesAs(options, ".svg") && !writesAs(options, ".dot"))
    diagnostics
        .report(Code::Usage, {},
                "cannot tell from its name what to write to " + quote(options.output))
        .note({}, "the name must end in .svg, .dot, .mmd, .puml, .msc or .mpr");
  else if (llvm::sys::fs::equivalent(options.files.front(), options.output))
    diagnostics.report(Code::Usage, {},
                       "the output would replace the input, " + quote(options.output));
  else if (options.view == View::Sequence && writesAs(options, ".dot"))
    diagnostics.report(Code::Usage, {}, "DOT cannot hold a sequence diagram; write an .svg file");
  else if (exports && options.view.value_or(View::Sequence) != View::Sequence)
    diagnostics.report(Code::Usage, {}, "this form of --as needs an .svg or .dot file");
}

void checkKind(const Object &object, const Options &options, Diagnostics &diagnostics) {
  std::string lead = quote(object.name) + " is a " + spell(object.kind).str();
  bool needsGraph =
      findExportFormat(options.output) || options.view.value_or(View::Nodes) != View::Nodes;
  if (object.kind == ObjectKind::Formula)
    diagnostics.report(Code::TypeMismatch, object.loc, lead + ", which has no picture")
        .note({}, "its scenarios can be drawn, as in 'scenarios(" + object.name + ", 1)'");
  else if (needsGraph && object.kind != ObjectKind::Graph)
    diagnostics.report(Code::TypeMismatch, object.loc, lead + ", but this needs a chart or graph")
        .note({}, "it can be drawn as nodes, in an .svg or .dot file");
}

/// Each place where an arrow or event is written counts once.
size_t eventCount(const outline::Block &block) {
  size_t count = 0;
  for (const outline::Statement &statement : block) {
    count += statement.kind <= outline::Statement::Kind::Event;
    for (const outline::Block &inner : statement.blocks)
      count += eventCount(inner);
    for (const outline::Part &part : statement.parts)
      count += eventCount(part.body);
  }
  return count;
}

/// The graph as nested fragments, if they hide no dead node. A graph with named nodes must not
/// repeat an event. Any other, such as a diagram with a `break` in a loop, may repeat a few, as its
/// nodes would mean nothing to the reader.
std::optional<outline::Block> nest(const outline::Block &written, const Graph &graph,
                                   const Query &query) {
  Liveness liveness(graph);
  if (!llvm::all_of(graph.nodes.ids(), [&](NodeId node) { return liveness.isUseful(node); }))
    return std::nullopt;
  constexpr size_t mostGrowth = 3;
  bool hasNames = llvm::any_of(graph.nodes, [](const Node &node) { return !node.name.empty(); });
  size_t growth = hasNames ? 1 : mostGrowth;
  size_t mostEvents = growth * eventCount(written);
  std::optional<outline::Block> tree = outline::asTree(
      graph, query.vocabulary(), query.budget, mostEvents + 2 * growth * graph.nodes.size());
  return tree && eventCount(*tree) <= mostEvents ? std::move(tree) : std::nullopt;
}

class Artist {
public:
  Artist(ObjectId id, const Query &query, Session &session)
      : id(id), object(query.module()[id]), query(query), options(session.options),
        compilation(session.compilation) {}

  /// The text of the file, unless an error is reported.
  std::string draw();

private:
  bool isWrittenAsNodes(const outline::Block &block) const;
  std::string drawGraph(const Graph &graph);
  std::string finish(draw::NodePicture picture);

  ObjectId id;
  const Object &object;
  const Query &query;
  const Options &options;
  Compilation &compilation;
};

/// Whether it is a `graph`, or a derived one that does not nest, rather than a chart or an import.
bool Artist::isWrittenAsNodes(const outline::Block &block) const {
  if (object.derivation)
    return !outline::isTree(block);
  return !isForeign(compilation.sources.fileOf(object.loc)) && block.size() == 1 &&
         block.front().kind == outline::Statement::Kind::Graph;
}

std::string Artist::drawGraph(const Graph &graph) {
  const Vocabulary &vocabulary = query.vocabulary();
  if (options.view == View::Events)
    return finish(draw::pictureOf(events::unfoldEvents(id, query), vocabulary));
  outline::Block block = object.derivation ? outline::minimized(graph, vocabulary, query.budget)
                                           : outline::asWritten(graph, vocabulary, query.budget);
  if (options.view == View::Nodes || writesAs(options, ".dot"))
    return finish(draw::pictureOf(block, vocabulary, query.budget));
  // Nodes suit a graph best, but any graph has a sequence diagram, which needs no Graphviz.
  if (!options.view && isWrittenAsNodes(block) && hasGraphviz())
    if (draw::NodePicture picture = draw::pictureOf(block, vocabulary, query.budget);
        isQuickToLayOut(picture))
      return finish(std::move(picture));

  if (!outline::isTree(block) && !object.derivation)
    if (std::optional<outline::Block> tree = nest(block, graph, query))
      block = std::move(*tree);
  draw::Sequence sequence = draw::sequenceOf(block, graph, vocabulary, query.budget);
  sequence.title = draw::bare(object.name);
  Draft svg(query.budget);
  draw::writeSvg(sequence, query.budget, svg);
  return svg.take();
}

std::string Artist::finish(draw::NodePicture picture) {
  picture.title = draw::bare(object.name);
  if (writesAs(options, ".dot"))
    return draw::toDot(picture, query.budget);
  return renderWithGraphviz(picture, query.budget, compilation.diagnostics);
}

std::string Artist::draw() {
  build(id, query);
  const Module &module = query.module();
  if (std::optional<ExportFormat> format = findExportFormat(options.output))
    return exportGraph(id, *format, query, compilation.diagnostics);
  if (object.kind == ObjectKind::System)
    return finish(draw::pictureOf(object.as<System>(), module.vocabulary, query.budget));
  if (object.kind == ObjectKind::Pattern)
    return finish(draw::pictureOf(object.as<Pattern>(), module, query.budget));
  if (object.kind == ObjectKind::Network)
    return finish(draw::pictureOf(object.as<Network>(), module, query.budget));
  return drawGraph(object.as<Graph>());
}

} // namespace

void runDraw(Session &session) {
  const Options &options = session.options;
  Diagnostics &diagnostics = session.compilation.diagnostics;
  checkRequest(options, diagnostics);
  std::optional<ObjectId> id;
  if (session.isSound())
    session.read([&](const Budget &) { id = session.compilation.object(*options.object); });
  if (id)
    checkKind(session.module()[*id], options, diagnostics);
  if (!session.reportInput())
    return;

  std::string name = session.module()[*id].name;
  std::string text;
  session.perform(name, "cannot draw " + quote(name),
                  [&](const Query &query) { text = Artist(*id, query, session).draw(); });
  session.reportInOrder(diagnostics.take());
  if (session.output.exitStatus() != ExitStatus::Success)
    return;
  if (std::optional<Diagnostic> error = writeFile(options.output, text))
    session.report(std::move(*error));
}

} // namespace parley
