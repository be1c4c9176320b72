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
  addUnit(name, text, Unit::Kind::Parley, {});
  followImports();
}

void Loader::continueFrom(const Loader &earlier) {
  cache = earlier.cache;
  isContinuation = true;
}

const Unit *Loader::addUnit(llvm::StringRef name, llvm::StringRef text, Unit::Kind kind,
                            const Request &request) {
  const SourceFile *source = addSource(name, text, sources, diagnostics);
  if (!source)
    return nullptr;
  if (isForeign(*source))
    return addModels(*source, request);
  if (request.selector.empty())
    return addParsed(kind, *source);
  diagnostics.report(Code::Usage, request.from,
                     quote(name) + " is one model, so '#' has nothing to choose from");
  return nullptr;
}

const Unit *Loader::addParsed(Unit::Kind kind, const SourceFile &source) {
  return &units.emplace_back(
      Unit{kind, &source, syntax::parseFile(source, diagnostics, keepsDamaged)});
}

/// Without a selector, a file stands for its diagrams, or else for its first Parley block.
const Unit *Loader::addModels(const SourceFile &file, const Request &request) {
  const Contents &contents = cache->contentsOf(file);
  std::vector<Excerpt> models;
  if (request.selector.empty()) {
    models = contents.models;
    for (const Diagnostic &doubt : contents.doubts)
      diagnostics.report(doubt.code, doubt.loc, doubt.message);
  } else if (auto index =
                 selectExcerpt(contents.models, request.selector, request.from, diagnostics)) {
    models = {contents.models[*index]};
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

const Unit *Loader::readBuffer(llvm::StringRef path, const std::string &text,
                               const Request &request) {
  auto [known, isNew] = buffers.try_emplace({&text, request.selector});
  if (isNew && checkFileSize(path, text.size(), request.from, diagnostics))
    known->second = addUnit(path, text, Unit::Kind::Parley, request);
  return known->second;
}

const Unit *Loader::read(llvm::StringRef path, Loc from) {
  Request request = {from};
  auto isOpen = [&](llvm::StringRef name) { return findBuffer && findBuffer(name); };
  if (auto [file, selector] = path.rsplit('#');
      !fs::exists(path) && !isOpen(path) && (fs::is_regular_file(file) || isOpen(file))) {
    path = file;
    request.selector = selector;
  }
  if (const std::string *text = findBuffer ? findBuffer(path) : nullptr)
    return readBuffer(path, *text, request);
  fs::file_status status;
  bool exists = !fs::status(path, status);
  std::pair key(status.getUniqueID(), request.selector);
  if (exists && files.contains(key))
    return files[key];
  // An editor must not wait for a pipe or a device, least of all for its own connection.
  if (findBuffer && exists && !fs::is_regular_file(status)) {
    diagnostics.report(Code::Io, from, "cannot read " + quote(path) + ": it is not a regular file");
    return nullptr;
  }

  std::unique_ptr<llvm::MemoryBuffer> buffer = readFile(path, from, diagnostics);
  if (!buffer)
    return nullptr;
  const Unit *unit =
      addUnit(buffer->getBufferIdentifier(), buffer->getBuffer(), Unit::Kind::Parley, request);
  if (exists)
    files[key] = unit;
  return unit;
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
    unit = addUnit("<" + import.path + ">", *library, Unit::Kind::Library, {});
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
