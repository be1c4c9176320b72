// The names that a formula's parameters and quantifiers bring into scope.

#pragma once

#include "frontend/elaborate/Context.h"
#include "frontend/elaborate/pattern/Classes.h"
#include "ir/logic/Formula.h"

namespace parley::elaborate {

/// What a name stands for, unless it is a value.
struct FormulaLocal {
  enum class Kind : uint8_t { Event, Set, Class };
  Kind kind = Kind::Event;
  BinderId variable;
  ClassId letters;
  syntax::Name name;

  /// "an event" and so on.
  llvm::StringRef describe() const;
};

class FormulaLocals {
public:
  FormulaLocals(Context &context, Scope values) : context(context), scope(std::move(values)) {}

  /// A name hides earlier ones, of any kind, until `leave`.
  void enter(FormulaLocal local);
  void enter(syntax::Name name, Value value);
  void leave();

  /// Null for a value, and for a name that is not local.
  const FormulaLocal *find(llvm::StringRef name) const;
  const FormulaLocal *find(const syntax::Expr &expr) const;
  bool isValue(llvm::StringRef name) const { return !find(name) && findIn(scope, name); }
  const Scope &values() const { return scope; }
  std::vector<llvm::StringRef> names() const;
  /// The class parameters that `letters` names.
  std::vector<ClassBinding> classesIn(const syntax::Class &letters, const Formula &formula) const;

  /// Reports an event, set or class that stands where only values can, and says whether none does.
  bool checkOnlyValues(const syntax::Expr &expr) const;
  bool checkOnlyValues(const syntax::Class &letters) const;
  void reportMisuse(const FormulaLocal &local, Loc use, llvm::StringRef wanted) const;

private:
  bool checkOnlyValues(const syntax::EventItem &event) const;

  struct Entry {
    llvm::StringRef name;
    /// A value is in `scope`.
    std::optional<FormulaLocal> local;
  };

  Context &context;
  Scope scope;
  std::vector<Entry> entries;
};

} // namespace parley::elaborate
