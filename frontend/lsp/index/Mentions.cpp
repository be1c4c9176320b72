#include "frontend/lsp/index/Mentions.h"

namespace parley::lsp {
namespace {

/// Thread classes name labels and procedures from anywhere.
bool isLocal(const Declared *symbol) {
  return symbol->scope && symbol->sort != Sort::Label && symbol->sort != Sort::Procedure;
}

} // namespace

Mentions::Mentions(const Files &files, const Index &index, const Occurrence &occurrence) {
  addGroup(index, occurrence.group);
  if (llvm::all_of(occurrence.targets, isLocal))
    return;
  for (const std::string &path : files.findImporters(index.path))
    if (path != index.path)
      importers.push_back(std::make_unique<Index>(files, path));
  for (bool grew = true; grew;) {
    grew = spreadThrough(index);
    for (const std::unique_ptr<Index> &importer : importers)
      grew |= spreadThrough(*importer);
  }
}

void Mentions::addGroup(const Index &index, unsigned group) {
  groups.emplace(&index, group);
  if (!llvm::is_contained(indexes, &index))
    indexes.push_back(&index);
  for (const Occurrence &occurrence : index.occurrences) {
    if (occurrence.group != group)
      continue;
    const SourceFile &file = index.sources().fileOf(occurrence.loc);
    all.try_emplace({index.places.pathOf(file), occurrence.loc.begin - file.base},
                    Mention{&index, &occurrence});
  }
}

bool Mentions::spreadThrough(const Index &index) {
  size_t known = groups.size();
  for (const SourceFile &file : index.sources().files()) {
    const std::string &path = index.places.pathOf(file);
    for (auto mention = all.lower_bound({path, 0});
         mention != all.end() && mention->first.first == path; ++mention) {
      uint32_t address = file.base + mention->first.second;
      const Occurrence *same = index.at(address);
      if (same && same->loc.begin == address && !groups.contains({&index, same->group}))
        addGroup(index, same->group);
    }
  }
  return groups.size() > known;
}

} // namespace parley::lsp
