#include "backend/export/Export.h"

#include "backend/export/Exporter.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/Passes.h"
#include "ir/graph/Structure.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace parley {
namespace {

struct Writer {
  ExportFormat format;
  llvm::StringLiteral name;
  llvm::StringLiteral extensions;
  std::string (*write)(exporting::Exporter &);
};

/// In the order of the enumeration.
constexpr Writer writers[] = {
    {ExportFormat::Mermaid, "Mermaid", ".mmd .mermaid", exporting::writeMermaid},
    {ExportFormat::PlantUml, "PlantUML", ".puml .plantuml .pu", exporting::writePlantUml},
    {ExportFormat::Mscgen, "mscgen", ".msc .mscgen", exporting::writeMscgen},
    {ExportFormat::Z120, "Z.120", ".mpr", exporting::writeZ120}};

/// Whole arrows in sequence never overtake one another, whatever the channels are.
bool canOvertake(const Graph &graph, const Vocabulary &vocabulary) {
  return graph.hasPar() || llvm::any_of(graph.nodes, [&](const Node &node) {
           return !hasWholeArrows(node, vocabulary, /*allowHalves=*/false);
         });
}

} // namespace

std::optional<ExportFormat> findExportFormat(llvm::StringRef path) {
  std::string extension = llvm::sys::path::extension(path).lower();
  for (const Writer &writer : writers)
    if (llvm::is_contained(llvm::split(writer.extensions, ' '), extension))
      return writer.format;
  return std::nullopt;
}

std::string exportGraph(ObjectId graph, ExportFormat format, const Query &query,
                        Diagnostics &diagnostics) {
  const Object &object = query.module()[graph];
  if (hazardOf(graph, query))
    diagnostics.report(Code::LossyExport, object.loc,
                       quote(object.name) + " is not safe, and what is written may not show why");
  else
    makePrintable(graph, query);

  const Writer &writer = writers[size_t(format)];
  exporting::Exporter exporter(graph, writer.name, query, diagnostics);
  if (exporter.vocabulary.channelModel == ChannelModel::PerMessage &&
      canOvertake(exporter.graph, exporter.vocabulary))
    exporter.lose({}, "'channels per_message'", "the file that imports it must");
  return writer.write(exporter);
}

} // namespace parley
