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
  addUnit(name, text, Unit::Kind::Parley);
  followImports();
}

const Unit *Loader::addUnit(llvm::StringRef name, llvm::StringRef text, Unit::Kind kind) {
  const SourceFile *source = addSource(name, text, sources, diagnostics);
  if (!source)
    return nullptr;
  if (isForeign(*source))
    return &units.emplace_back(Unit{Unit::Kind::Foreign, source});
  return &units.emplace_back(
      Unit{kind, source, syntax::parseFile(*source, diagnostics, keepsDamaged)});
}

const Unit *Loader::readBuffer(llvm::StringRef path, const std::string &text, Loc from) {
  auto [known, isNew] = buffers.try_emplace(&text);
  if (isNew && checkFileSize(path, text.size(), from, diagnostics))
    known->second = addUnit(path, text, Unit::Kind::Parley);
  return known->second;
}

const Unit *Loader::read(llvm::StringRef path, Loc from) {
  if (const std::string *text = findBuffer ? findBuffer(path) : nullptr)
    return readBuffer(path, *text, from);
  fs::file_status status;
  bool exists = !fs::status(path, status);
  if (exists && files.contains(status.getUniqueID()))
    return files[status.getUniqueID()];
  // An editor must not wait for a pipe or a device, least of all for its own connection.
  if (findBuffer && exists && !fs::is_regular_file(status)) {
    diagnostics.report(Code::Io, from, "cannot read " + quote(path) + ": it is not a regular file");
    return nullptr;
  }

  std::unique_ptr<llvm::MemoryBuffer> buffer = readFile(path, from, diagnostics);
  if (!buffer)
    return nullptr;
  const Unit *unit =
      addUnit(buffer->getBufferIdentifier(), buffer->getBuffer(), Unit::Kind::Parley);
  if (exists)
    files[status.getUniqueID()] = unit;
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
    unit = addUnit("<" + import.path + ">", *library, Unit::Kind::Library);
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
