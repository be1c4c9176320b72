// What elaboration of every subject shares: the declared names, constant evaluation, and the
// objects made so far. A function here that gives nothing has already reported why.

#pragma once

#include "frontend/elaborate/Scope.h"
#include "frontend/elaborate/Survey.h"
#include "frontend/import/Tally.h"
#include "frontend/syntax/Decl.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/model/Module.h"
#include "ir/source/Sources.h"
#include "ir/support/Budget.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace parley::elaborate {

/// What a name outside every scope stands for. Messages and actions are apart, in the vocabulary.
struct Entity {
  enum class Kind : uint8_t { Broken, Constant, Enum, Family, Symbol, Procedure, Object };
  Kind kind = Kind::Broken;
  Loc loc;
  /// Null for an enum's member, and for a process that a system or a foreign file brought.
  const syntax::Decl *decl = nullptr;
  /// `Context::find` fills in the one that goes with the kind; an object's comes from `object`.
  Value value;
  EnumId enumeration;
  FamilyId family;
  SymbolId symbol;
  ObjectId object;

  enum class Progress : uint8_t { Declared, Resolving, Resolved };
  Progress progress = Progress::Declared;

  /// "a constant", "a chart" and so on.
  std::string describe(const Vocabulary &vocabulary) const;
};

/// "a bool", "an integer" or "a value of 'Vote'".
std::string describeType(Type type, const Vocabulary &vocabulary);

/// Ends the elaboration of an object that passed a limit. The error is already reported.
struct LimitPassed {};

class Context {
public:
  Context(const Sources &sources, Module &module, Diagnostics &diagnostics)
      : sources(sources), module(module), vocabulary(module.vocabulary), diagnostics(diagnostics) {}

  const Sources &sources;
  Module &module;
  Vocabulary &vocabulary;
  Diagnostics &diagnostics;
  /// Polled at each name, statement and operand.
  const Budget *budget = &noBudget;

  // For editors.

  /// Null unless this elaboration is a survey.
  Survey *survey = nullptr;
  void noteUse(syntax::Name name, Loc declaration) const {
    if (survey && declaration)
      survey->uses.insert({name.loc, Use::Kind::Declared, declaration});
  }
  void noteUse(syntax::Name name, Use::Kind kind) const {
    if (survey)
      survey->uses.insert({name.loc, kind});
  }
  /// The values for which a binder's body is elaborated. A survey must not skip the body.
  Type roundsOver(Type domain) const {
    if (survey)
      domain.high = std::max(domain.low, domain.high);
    return domain;
  }

  // Names (Names.cpp).

  /// Reports nothing, and gives null for a name that is not declared.
  Entity *find(llvm::StringRef name);
  /// The same, but inside a library its own names win over the user's.
  Entity *find(syntax::Name name);
  /// Gives null for a name that is unknown or broken. `what` says what the place needs, such as
  /// "process"; `locals` are further names to suggest.
  Entity *lookup(syntax::Name name, llvm::StringRef what,
                 llvm::ArrayRef<llvm::StringRef> locals = {});
  /// Also insists on the kind.
  Entity *lookup(syntax::Name name, Entity::Kind kind, llvm::StringRef what);
  std::optional<SignalId> signal(Signal::Kind kind, syntax::Name name);
  bool checkArgumentCount(syntax::Name callee, Loc use, size_t given, size_t expected);
  /// A suggestion reads every declared name, so a file that is all errors gets only the first few.
  bool wantsSuggestions() const { return !survey && diagnostics.errorCount() < 200; }
  void reportRedefinition(syntax::Name name, Loc previous);
  /// Reports parameters that share a name.
  void checkDistinct(llvm::ArrayRef<syntax::Parameter> parameters);

  // Constant expressions and types (Constants.cpp).

  std::optional<Value> evaluate(const syntax::Expr &expr, const Scope &scope);
  /// Also checks the type, range included.
  std::optional<int32_t> evaluateAs(Type type, const syntax::Expr &expr, const Scope &scope);
  std::optional<int32_t> integer(const syntax::Expr &expr, const Scope &scope);
  std::optional<ProcessId> process(const syntax::Expr &expr, const Scope &scope);
  std::optional<LabelId> label(Signal::Kind kind, const syntax::SignalUse &use, const Scope &scope);
  /// The values that `name in domain` ranges over.
  std::optional<Type> domain(const syntax::TypeExpr &type, const Scope &scope);
  /// A `bool`, enum or range, or a family for its indexes. A range may be empty. An array's length
  /// is left to the caller.
  std::optional<Type> type(const syntax::TypeExpr &type, const Scope &scope);
  /// The scope in which the body of `decl` is elaborated for the name or call `use`.
  std::optional<Scope> bind(const syntax::Decl &decl, const syntax::Expr &use, const Scope &scope);
  std::string spell(Value value) const;
  /// `Finish(yes)`, from the scope that `bind` gave.
  std::string spell(llvm::StringRef name, const Scope &arguments) const;
  /// "a bool", "a process" and so on.
  std::string describe(Value value) const;

  // Objects (Objects.cpp).

  /// A name, a call with arguments, a derivation, a class or a pattern. Each is made once.
  std::optional<ObjectId> object(const syntax::Expr &expr, const Scope &scope);
  /// Applies the row of the table of checks that fits the call (Applications.cpp).
  std::optional<Application> application(const syntax::Expr &call, bool isCheck,
                                         const Scope &scope);

  /// Counts one statement, or the like, of the object being made against `limits::unrolling`.
  /// Throws `LimitPassed`, which `object` catches.
  void spend(Loc loc, uint64_t amount = 1);
  /// The same for statements that the object only refers to, which the file has paid for.
  void spendOnReference(Loc loc, uint64_t amount);
  void renewAllowance() { spent = 0; }
  /// Counts parts of an expression against `limits::operands`. Throws `LimitPassed`.
  void spendOperands(Loc loc, uint64_t amount = 1);
  /// Counts one level against `limits::inliningDepth` while it lives. Throws `LimitPassed`.
  class Nested {
  public:
    Nested(Context &context, Loc loc);
    ~Nested() { --context.depth; }
    Nested(const Nested &) = delete;

  private:
    Context &context;
  };

  // For the code that declares names.

  llvm::StringMap<Entity> entities;
  /// A library's declarations whose names the user has taken.
  llvm::StringMap<Entity> shadowed;
  /// Messages and actions whose declarations have errors.
  llvm::DenseSet<llvm::StringRef> brokenSignals;
  /// What `-D` puts in place of a constant's expression.
  llvm::StringMap<syntax::Expr> overrides;
  /// Other names for objects: `main`, and a Parley file imported with `as`.
  llvm::StringMap<syntax::Name> aliases;
  ImportTally imported;

private:
  Diagnostic &reportUnknown(syntax::Name name, llvm::StringRef what,
                            llvm::ArrayRef<llvm::StringRef> candidates);
  void resolve(Entity &entity);
  bool resolveConstant(Entity &entity);
  bool resolveFamily(Entity &entity);
  std::optional<ObjectId> instantiate(Entity &entity, const syntax::Expr &use, const Scope &scope);
  std::optional<ObjectId> derive(const syntax::Expr &call, const Scope &scope);
  Object::Body elaborateBody(const syntax::Decl &decl, const syntax::Expr &use, const Scope &scope);
  std::optional<ObjectId> inPlace(const syntax::Expr &expr, ObjectKind kind, const Scope &scope);
  std::optional<ObjectId> makeObject(Object object, llvm::function_ref<Object::Body()> elaborate);
  /// Passes a limit on the whole file, after which nothing more is elaborated.
  [[noreturn]] void exhaust(Loc loc, const llvm::Twine &message);

  /// By place and by name with arguments. An object with errors has no id.
  std::map<std::pair<uint32_t, std::string>, ObjectId> instances;
  std::map<std::pair<const Operation *, llvm::SmallVector<Argument, 2>>, ObjectId> derived;
  /// Of each derived object: how many derivations lie inside one another in it.
  llvm::DenseMap<ObjectId, size_t> heights;
  uint64_t spent = 0;
  uint64_t spentInAll = 0;
  uint64_t operandsSpent = 0;
  bool isExhausted = false;
  size_t depth = 0;
};

} // namespace parley::elaborate
