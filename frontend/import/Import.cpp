#include "frontend/import/Import.h"

#include "frontend/import/Limits.h"
#include "frontend/import/kmc/Kmc.h"
#include "frontend/import/mermaid/Mermaid.h"
#include "frontend/import/mscgen/Mscgen.h"
#include "frontend/import/plantuml/PlantUml.h"
#include "frontend/import/z120/Z120.h"

namespace parley {
namespace {

std::optional<Object> readAs(SourceFormat format, Importer &importer) {
  switch (format) {
  case SourceFormat::Z120:
    return z120::read(importer);
  case SourceFormat::Kmc:
    return kmc::read(importer);
  case SourceFormat::Mermaid:
    return mermaid::read(importer);
  case SourceFormat::PlantUml:
    return plantuml::read(importer);
  case SourceFormat::Mscgen:
    return mscgen::read(importer);
  case SourceFormat::Parley:
  case SourceFormat::Markdown:
    break;
  }
  llvm_unreachable("this is not a foreign model");
}

std::optional<Object> readWithinLimits(SourceFormat format, Importer &importer) {
  try {
    return readAs(format, importer);
  } catch (const syntax::TooManyTokens &excess) {
    importer.diagnostics.report(Code::Limit, importer.source.loc(0, 0), excess.what());
    return std::nullopt;
  } catch (const Importer::Refused &) {
    return std::nullopt;
  }
}

} // namespace

std::optional<ObjectId> importForeign(const Excerpt &excerpt, Sources &sources, Module &module,
                                      ImportTally &tally, Diagnostics &diagnostics,
                                      const Budget &budget) {
  if (tally.isRefused) {
    diagnostics.noteFollowOnError();
    return std::nullopt;
  }
  if (llvm::StringRef(excerpt.source.text).trim().empty()) {
    diagnostics.report(Code::Syntax, excerpt.source.loc(0, 0),
                       "expected a model, but the file or block is empty");
    return std::nullopt;
  }
  Importer importer(excerpt.source, sources, module.vocabulary, tally, diagnostics, budget);
  std::optional<Object> object = readWithinLimits(excerpt.format, importer);
  if (!object)
    return std::nullopt;
  if (object->name.empty())
    object->name = excerpt.name;
  return module.add(std::move(*object));
}

} // namespace parley
