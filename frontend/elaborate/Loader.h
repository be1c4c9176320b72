// Reads and parses a file with everything that it imports.

#pragma once

#include "frontend/syntax/Decl.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/source/Sources.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/FileSystem/UniqueID.h"

#include <deque>
#include <functional>

namespace parley::elaborate {

struct Unit {
  enum class Kind : uint8_t { Parley, Library, Foreign };
  Kind kind;
  const SourceFile *source;
  /// Empty for a foreign file, which is imported once the vocabulary is declared.
  syntax::File syntax;
};

class Loader {
public:
  Loader(Sources &sources, Diagnostics &diagnostics) : sources(sources), diagnostics(diagnostics) {}

  /// Set for an editor: gives the text of a file that it has open, and otherwise null.
  std::function<const std::string *(llvm::StringRef path)> findBuffer;
  /// See `syntax::parseFile`.
  bool keepsDamaged = false;

  void loadFile(llvm::StringRef path);
  void loadText(llvm::StringRef name, llvm::StringRef text);

  /// The loaded file first, unless it could not be read. A file imported twice is here once.
  std::deque<Unit> units;
  /// What each `import` brought, unless it could not be read.
  llvm::DenseMap<const syntax::Decl *, const Unit *> imported;
  /// Whether declarations are missing because an import, or part of a file, could not be read.
  bool isIncomplete = false;

private:
  const Unit *read(llvm::StringRef path, Loc from);
  const Unit *readBuffer(llvm::StringRef path, const std::string &text, Loc from);
  const Unit *addUnit(llvm::StringRef name, llvm::StringRef text, Unit::Kind kind);
  const Unit *follow(const Unit &importer, const syntax::Import &import);
  void followImports();

  Sources &sources;
  Diagnostics &diagnostics;
  llvm::DenseMap<llvm::sys::fs::UniqueID, const Unit *> files;
  llvm::DenseMap<const std::string *, const Unit *> buffers;
  llvm::StringMap<const Unit *> libraries;
};

} // namespace parley::elaborate
