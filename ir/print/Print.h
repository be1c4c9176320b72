// Prints IR as Parley source that compiles to the same IR.

#pragma once

#include "ir/model/Allowances.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/raw_ostream.h"

namespace parley {

/// Names that are in use.
class NameSet {
public:
  NameSet(std::initializer_list<llvm::StringRef> reserved) {
    for (llvm::StringRef name : reserved)
      insert(name);
  }

  void insert(llvm::StringRef name) { lastSuffix.try_emplace(name, 1); }
  /// Takes `hint` if it is free, or else `hint_2`, `hint_3` and so on.
  std::string fresh(llvm::StringRef hint);

private:
  llvm::StringMap<unsigned> lastSuffix;
};

/// What the printer of each kind of object works with.
class Printer {
public:
  Printer(const Module &module, llvm::raw_ostream &out);

  const Module &module;
  const Vocabulary &vocabulary;
  const Allowances allowances;
  llvm::raw_ostream &out;

  /// A name like `hint`, spelt as source, that nothing else in the output has.
  std::string freshName(llvm::StringRef hint);
  /// Prints the object unless that is done, and gives its name. Call it between declarations.
  std::string declare(ObjectId id);
  /// The same, with a printer of its own for the declaration, which is given the name.
  std::string declare(ObjectId id, llvm::function_ref<void(llvm::StringRef)> printBody);
  /// Declares the objects among the arguments.
  std::string spell(const Application &application);

  /// Prints a line of `@allow` before a declaration or statement, with the codes that are allowed
  /// there. While it lives, what is printed inside does not repeat them.
  class Allowing {
  public:
    Allowing(Printer &printer, CodeSet codes, unsigned indent);
    Allowing(Printer &printer, Loc loc, unsigned indent)
        : Allowing(printer, printer.allowances.at(loc), indent) {}
    Allowing(const Allowing &) = delete;
    ~Allowing() { printer.allowed = outer; }

  private:
    Printer &printer;
    CodeSet outer;
  };

private:
  CodeSet allowed;
  NameSet taken;
  llvm::DenseMap<ObjectId, std::string> names;
};

/// Each prints one declaration called `name`, which is spelt already, and any that it needs.
void print(const Graph &graph, llvm::StringRef name, Printer &printer);
void print(const System &system, llvm::StringRef name, Printer &printer);
void print(const Formula &formula, llvm::StringRef name, Printer &printer);
void print(const Pattern &pattern, llvm::StringRef name, Printer &printer);
void print(const Network &network, llvm::StringRef name, Printer &printer);

/// Prints the declarations of processes, messages and the like: all, or those that `isNeeded` picks
/// by name and the types that they use.
void printVocabulary(const Module &module, llvm::raw_ostream &out,
                     llvm::function_ref<bool(llvm::StringRef)> isNeeded = nullptr);

/// Prints the vocabulary, then `objects`, then `assertions` with the objects that they name.
void printModule(const Module &module, llvm::ArrayRef<ObjectId> objects,
                 llvm::ArrayRef<Assertion> assertions, llvm::raw_ostream &out);

} // namespace parley
