// What every name in a file and its imports stands for, as an editor wants to know it.
//
// A survey is an ordinary elaboration that writes down each name as it resolves it. It also goes
// where checking has no need to: into bodies that nothing uses, with sample values for their
// parameters, and into text that a constant rules out. So its diagnostics and its module are of no
// use to anyone.

#pragma once

#include "ir/source/Loc.h"

#include <map>
#include <set>
#include <string>

namespace parley::elaborate {

struct Use {
  enum class Kind : uint8_t {
    /// Of the name at `declaration`.
    Declared,
    /// A thread class means every label, or every procedure, of that name.
    AnyLabel,
    AnyProcedure,
    /// A row of the table of checks.
    Operation,
    /// `start`, `end`, `next` or `finished`.
    BuiltIn,
  };
  Loc loc;
  Kind kind = Kind::Declared;
  Loc declaration;

  friend auto operator<=>(const Use &, const Use &) = default;
};

struct Survey {
  /// One name may be used in several ways, as `x` is in `forall i in Worker: Worker[i].x`.
  std::set<Use> uses;
  /// The value of each constant and the size of each family, by the place of its name.
  std::map<Loc, std::string> values;
};

} // namespace parley::elaborate
