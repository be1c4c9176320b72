// Reads and parses a file with everything that it imports.

#pragma once

#include "frontend/import/Excerpts.h"
#include "frontend/syntax/Decl.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <deque>
#include <functional>
#include <map>

namespace parley::elaborate {

struct Unit {
  enum class Kind : uint8_t { Parley, Library, Foreign };
  Kind kind;
  const SourceFile *source;
  /// Empty for a foreign file, which is imported once the vocabulary is declared.
  syntax::File syntax;
  /// What there is to import from a foreign file. The first is its main object.
  std::vector<Excerpt> models;
};

/// The files that have been read. The models of one file share it, so that each costs no more than
/// its own text.
struct FileCache {
  Sources sources;
  std::map<llvm::sys::fs::UniqueID, const SourceFile *> onDisk;
  llvm::DenseMap<const std::string *, const SourceFile *> inEditor;
  std::map<const SourceFile *, Contents> contents;
};

class Loader {
public:
  Loader(FileCache &cache, Diagnostics &diagnostics) : cache(cache), diagnostics(diagnostics) {}

  FileCache &cache;
  const Budget *budget = &noBudget;
  /// Set for an editor: gives the text of a file that it has open, and otherwise null.
  std::function<const std::string *(llvm::StringRef path)> findBuffer;
  /// See `syntax::parseFile`.
  bool keepsDamaged = false;

  /// Here and in an import, `FILE#NAME` or `FILE#2` is one model of a file that has several.
  void loadFile(llvm::StringRef path);
  void loadText(llvm::StringRef name, llvm::StringRef text);

  /// The loaded file first, unless it could not be read. A file imported twice is here once.
  std::deque<Unit> units;
  /// What each `import` brought, unless it could not be read.
  llvm::DenseMap<const syntax::Decl *, const Unit *> imported;
  /// Whether declarations are missing because an import, or part of a file, could not be read.
  bool isIncomplete = false;
  /// The Parley blocks of the loaded Markdown file that it does not stand for, as `FILE#2`.
  std::vector<std::string> otherModels;

private:
  struct Request {
    /// The import, if it is one.
    Loc from;
    /// What follows `#` in the path.
    std::string selector;
  };

  const Unit *read(llvm::StringRef path, Loc from);
  const SourceFile *open(llvm::StringRef path, Loc from);
  const SourceFile *openBuffer(llvm::StringRef path, const std::string &text, Loc from);
  const Contents *contentsOf(const SourceFile &file, Loc from);
  const Unit *addUnit(const SourceFile &source, const Request &request);
  const Unit *addParsed(Unit::Kind kind, const SourceFile &source);
  const Unit *addModels(const SourceFile &file, const Request &request);
  const Unit *follow(const Unit &importer, const syntax::Import &import);
  void followImports();

  Diagnostics &diagnostics;
  /// By the file and the selector.
  std::map<std::pair<const SourceFile *, std::string>, const Unit *> known;
  /// The text of the units that are blocks of Markdown.
  std::deque<SourceFile> blocks;
  llvm::StringMap<const Unit *> libraries;
};

} // namespace parley::elaborate
