// From files to a module: loads a file and its imports, and elaborates what they declare.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/model/Module.h"
#include "ir/source/Sources.h"

namespace parley {

class Budget;

namespace elaborate {
class Loader;
struct FileCache;
struct Survey;
} // namespace elaborate

/// Use it on a stack of `limits::stackSize`. Errors go to `diagnostics`; after one, the module is
/// not fit to be checked.
class Compilation {
  std::shared_ptr<elaborate::FileCache> files;

public:
  /// For one of a file's `otherModels`, `earlier` is a compilation of the same file. The two share
  /// their sources.
  explicit Compilation(const Compilation *earlier = nullptr);
  ~Compilation();

  Sources &sources;
  Diagnostics diagnostics;
  Module module;

  /// Until the next call, reading and elaboration poll this budget, and so may throw `Undecided`.
  /// After that only the sources and the diagnostics are of use.
  void poll(const Budget &budget);
  /// Overrides a constant with `N=3`. Call it before loading.
  void define(llvm::StringRef definition);
  /// Loads a Parley or foreign file, or standard input for `-`. Call this or `loadText`, once.
  void loadFile(llvm::StringRef path);
  void loadText(llvm::StringRef name, llvm::StringRef text);
  /// The paths of the loaded file's models that need compilations of their own: in Markdown, each
  /// Parley block has its own names.
  llvm::ArrayRef<std::string> otherModels() const;
  bool isContinuation() const;
  /// Takes the place of `loadFile` for an editor that asks about names. See Survey.h.
  elaborate::Survey survey(llvm::StringRef path);
  elaborate::Loader &loader();

  /// Elaborates text from the command line among the loaded file's names.
  std::optional<ObjectId> object(llvm::StringRef expression);
  std::optional<Assertion> assertion(llvm::StringRef claim);
  /// What `main` names. Reports nothing if there is none.
  std::optional<ObjectId> mainObject();
  /// Every object without parameters that the file itself declares, in the order of the text,
  /// apart from the charts that are inlined in others.
  std::vector<ObjectId> declaredObjects();

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace parley
