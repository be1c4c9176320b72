#include "frontend/elaborate/Loader.h"

#include "frontend/elaborate/Subjects.h"
#include "frontend/import/Import.h"
#include "frontend/syntax/Parse.h"
#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace parley::elaborate {

namespace fs = llvm::sys::fs;

void Loader::loadFile(llvm::StringRef path) {
  read(path, {});
  followImports();
}

void Loader::loadText(llvm::StringRef name, llvm::StringRef text) {
  if (const SourceFile *source = addSource(name, text, cache.sources, diagnostics))
    addUnit(*source, {});
  followImports();
}

const Unit *Loader::addUnit(const SourceFile &source, const Request &request) {
  if (isForeign(source))
    return addModels(source, request);
  if (request.selector.empty())
    return addParsed(Unit::Kind::Parley, source);
  diagnostics.report(Code::Usage, request.from,
                     quote(source.name) + " is one model, so '#' has nothing to choose from");
  return nullptr;
}

const Unit *Loader::addParsed(Unit::Kind kind, const SourceFile &source) {
  return &units.emplace_back(
      Unit{kind, &source, syntax::parseFile(source, diagnostics, *budget, keepsDamaged)});
}

const Contents *Loader::contentsOf(const SourceFile &file, Loc from) {
  if (auto found = cache.contents.find(&file); found != cache.contents.end())
    return &found->second;
  std::optional<Contents> contents = findContents(file, from, diagnostics, *budget);
  return contents ? &(cache.contents[&file] = std::move(*contents)) : nullptr;
}

/// Without a selector, a file stands for its diagrams, or else for its first Parley block.
const Unit *Loader::addModels(const SourceFile &file, const Request &request) {
  const Contents *contents = contentsOf(file, request.from);
  if (!contents)
    return nullptr;
  std::vector<Excerpt> models;
  if (request.selector.empty()) {
    models = contents->models;
    for (const Diagnostic &doubt : contents->doubts)
      diagnostics.report(doubt.code, doubt.loc, doubt.message);
  } else if (auto index =
                 selectExcerpt(contents->models, request.selector, request.from, diagnostics)) {
    models = {contents->models[*index]};
  } else {
    return nullptr;
  }
  if (models.empty() && request.from) {
    diagnostics.report(Code::UnknownName, request.from,
                       quote(file.name) + " has no sequence diagram or Parley block to import");
    return nullptr;
  }

  auto isParley = [](const Excerpt &model) { return model.format == SourceFormat::Parley; };
  bool isSource = !models.empty() && llvm::all_of(models, isParley);
  for (size_t index = isSource ? 1 : 0; index < models.size() && !request.from; ++index)
    if (isParley(models[index]))
      otherModels.push_back(file.name + "#" + std::to_string(index + 1));
  if (isSource)
    return addParsed(Unit::Kind::Parley, blocks.emplace_back(std::move(models.front().source)));
  llvm::erase_if(models, isParley);
  return &units.emplace_back(Unit{Unit::Kind::Foreign, &file, {}, std::move(models)});
}

const SourceFile *Loader::openBuffer(llvm::StringRef path, const std::string &text, Loc from) {
  const SourceFile *&source = cache.inEditor[&text];
  if (!source && checkFileSize(path, text.size(), from, diagnostics))
    source = addSource(path, text, cache.sources, diagnostics);
  return source;
}

const SourceFile *Loader::open(llvm::StringRef path, Loc from) {
  if (const std::string *text = findBuffer ? findBuffer(path) : nullptr)
    return openBuffer(path, *text, from);
  fs::file_status status;
  bool exists = !fs::status(path, status);
  if (exists && cache.onDisk.contains(status.getUniqueID()))
    return cache.onDisk[status.getUniqueID()];
  // An editor must not wait for a pipe or a device, least of all for its own connection.
  if (findBuffer && exists && !fs::is_regular_file(status)) {
    diagnostics.report(Code::Io, from, "cannot read " + quote(path) + ": it is not a regular file");
    return nullptr;
  }

  std::unique_ptr<llvm::MemoryBuffer> buffer = readFile(path, from, diagnostics, *budget);
  if (!buffer)
    return nullptr;
  const SourceFile *source =
      addSource(buffer->getBufferIdentifier(), buffer->getBuffer(), cache.sources, diagnostics);
  if (exists && source)
    cache.onDisk[status.getUniqueID()] = source;
  return source;
}

const Unit *Loader::read(llvm::StringRef path, Loc from) {
  Request request = {from};
  auto isOpen = [&](llvm::StringRef name) { return findBuffer && findBuffer(name); };
  if (auto [file, selector] = path.rsplit('#');
      !fs::exists(path) && !isOpen(path) && (fs::is_regular_file(file) || isOpen(file))) {
    path = file;
    request.selector = selector;
  }
  const SourceFile *source = open(path, from);
  if (!source)
    return nullptr;
  auto [unit, isNew] = known.try_emplace({source, request.selector});
  if (isNew)
    unit->second = addUnit(*source, request);
  return unit->second;
}

const Unit *Loader::follow(const Unit &importer, const syntax::Import &import) {
  llvm::SmallString<128> path;
  if (!llvm::sys::path::is_absolute(import.path))
    path = llvm::sys::path::parent_path(importer.source->name);
  llvm::sys::path::append(path, import.path);

  std::optional<llvm::StringRef> library =
      fs::is_regular_file(path) ? std::nullopt : findLibrary(import.path);
  if (!library)
    return read(path, import.pathLoc);
  const Unit *&unit = libraries[import.path];
  if (!unit)
    unit = addParsed(Unit::Kind::Library, cache.sources.add("<" + import.path + ">", *library));
  return unit;
}

void Loader::followImports() {
  // Following an import adds to `units`.
  size_t followed = 0;
  while (followed < units.size()) {
    const Unit &importer = units[followed++];
    for (const syntax::Decl &decl : importer.syntax.declarations) {
      isIncomplete |= decl.as<syntax::Broken>() && decl.name.text.empty();
      const auto *import = decl.as<syntax::Import>();
      if (!import)
        continue;
      if (const Unit *unit = follow(importer, *import))
        imported[&decl] = unit;
      else
        isIncomplete = true;
    }
  }
}

} // namespace parley::elaborate
