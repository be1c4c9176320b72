#include "frontend/import/plantuml/Preprocessor.h"
#include "ir/source/Files.h"
#include "ir/support/Text.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley::plantuml {

void Preprocessor::skipInclude(llvm::StringRef warning) {
  expansion.lacksInclude = true;
  importer.approximate(here, warning);
}

const SourceFile &Preprocessor::open(llvm::StringRef path) {
  for (const SourceFile &known : importer.sources.files())
    if (known.name == path)
      return known;
  std::unique_ptr<llvm::MemoryBuffer> buffer = readFile(path, here, importer.diagnostics);
  const SourceFile *file =
      buffer ? addSource(path, buffer->getBuffer(), importer.sources, importer.diagnostics)
             : nullptr;
  if (!file)
    throw Failure();
  return *file;
}

Preprocessor::Lines Preprocessor::select(const SourceFile &file, llvm::StringRef part, bool isSub) {
  spend(file.text.size());
  std::vector<Line> &lines = texts.emplace_back();
  if (isSub) {
    bool isInside = false;
    for (Line &line : splitLines(file, file.text, importer)) {
      Directive directive(line.text);
      if (directive.keyword == "startsub" || directive.keyword == "endsub")
        isInside = directive.rest == part;
      else if (isInside)
        lines.push_back(std::move(line));
    }
    return lines;
  }
  for (auto [index, section] : llvm::enumerate(findSections(file.text)))
    if (part.empty() || part == section.name || part == std::to_string(index))
      return lines = splitLines(file, section.text, importer);
  fail(Code::UnknownName, quote(file.name) + " has no such diagram");
}

void Preprocessor::include(Directive directive) {
  namespace fs = llvm::sys::fs;
  std::string written = substitute(directive.rest);
  llvm::StringRef target = llvm::StringRef(written).trim(" \t\"");
  if (target.contains("://"))
    return skipInclude("an include from a URL is skipped: nothing is fetched");
  if (target.starts_with("<") || directive.keyword == "import" || directive.keyword == "includedef")
    return skipInclude("an include from a library of PlantUML is skipped");

  auto [name, part] = target.rsplit('!');
  llvm::SmallString<128> path;
  if (!llvm::sys::path::is_absolute(name))
    path = llvm::sys::path::parent_path(includer);
  llvm::sys::path::append(path, name);
  llvm::sys::path::remove_dots(path);
  // Reading a device or a pipe might never end.
  if (!fs::is_regular_file(path))
    return skipInclude("an included file that cannot be found is skipped");

  auto [entry, isNew] = included.try_emplace((resolveLinks(path) + "!" + part).str());
  auto &[lines, isRunning] = entry->second;
  bool isSub = directive.keyword == "includesub";
  if (isNew)
    lines = select(open(path), part, isSub);
  else if (!isSub && directive.keyword != "include_many")
    return;
  if (std::exchange(isRunning, true))
    fail(Code::Recursion, quote(path) + " includes itself, directly or through other files");
  llvm::SaveAndRestore inside(includer, path.str());
  run(lines);
  isRunning = false;
}

} // namespace parley::plantuml
