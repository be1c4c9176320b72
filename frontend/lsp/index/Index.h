// Every name in a file and its imports, with what it means.

#pragma once

#include "frontend/elaborate/Loader.h"
#include "frontend/elaborate/Survey.h"
#include "frontend/import/Import.h"
#include "frontend/lsp/Places.h"
#include "frontend/lsp/index/Symbols.h"

namespace parley::lsp {

struct Occurrence {
  Loc loc;
  /// Without backticks.
  llvm::StringRef name;
  elaborate::Use::Kind kind = elaborate::Use::Kind::Declared;
  bool declares = false;
  /// Usually one. A check has none, and `[at cs]` has every label of that name.
  llvm::SmallVector<const Declared *, 1> targets;
  /// Occurrences of one group must keep the same name.
  unsigned group = 0;
};

class Index {
public:
  Index(const Files &files, const std::string &path);
  Index(const Index &) = delete;

  const Sources &sources() const { return compilation.sources; }
  const std::deque<elaborate::Unit> &units() const { return loader.units; }
  /// The file that was asked for. Null if it could not be read.
  const SourceFile *file() const { return units().empty() ? nullptr : &fileOf(units().front()); }
  /// A unit may be one block of a Markdown file.
  const SourceFile &fileOf(const elaborate::Unit &unit) const {
    return sources().fileOf(unit.source->loc(0, 0));
  }
  bool isParley() const { return file() && !isForeign(*file()); }
  bool isInFile(Loc loc) const { return loc && &sources().fileOf(loc) == file(); }

  const elaborate::Unit *importedBy(const syntax::Decl &import) const {
    return loader.imported.lookup(&import);
  }

  /// The name that has the address in it, or ends there.
  const Occurrence *at(uint32_t address) const;
  /// Whether the symbol is a declaration after all.
  bool isDeclaration(const Declared &symbol) const;
  /// The declaration without its body, as source text.
  std::string headingOf(const Declared &symbol) const;

private:
  Compilation compilation;
  const elaborate::Loader &loader = compilation.loader();

public:
  const std::string path;
  const Places places;
  Symbols symbols;
  /// In the order of their addresses.
  std::vector<Occurrence> occurrences;
  /// See `Survey::values`.
  std::map<Loc, std::string> values;
  /// Of the survey: good for telling whether an edit has made things worse.
  std::vector<Diagnostic> diagnostics;

private:
  void addForeignSymbols();
  void addOccurrences(std::set<elaborate::Use> uses);
  void findGroups();
};

} // namespace parley::lsp
