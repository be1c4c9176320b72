#include "frontend/import/Import.h"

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

} // namespace

std::optional<ObjectId> importForeign(const Excerpt &excerpt, Sources &sources, Module &module,
                                      Diagnostics &diagnostics) {
  Importer importer(excerpt.source, sources, module.vocabulary, diagnostics);
  std::optional<Object> object = readAs(excerpt.format, importer);
  if (!object)
    return std::nullopt;
  if (object->name.empty())
    object->name = excerpt.name;
  return module.add(std::move(*object));
}

} // namespace parley
