// Where `@allow` silences which diagnostics.

#pragma once

#include "ir/diagnostics/Diagnostic.h"
#include "ir/graph/Graph.h"
#include "ir/model/Module.h"

#include <bitset>
#include <map>

namespace parley {

/// Has the bit `size_t(code)` for each code in it.
using CodeSet = std::bitset<64>;

class Allowances {
public:
  Allowances() = default;
  explicit Allowances(std::vector<Allowance> written);

  bool cover(Code code, Loc loc) const;
  /// At its location, or anywhere in its context. An input error is never allowed.
  bool cover(const Diagnostic &diagnostic) const;
  CodeSet at(Loc loc) const;

private:
  /// For each code, the outermost ranges in the order of the text.
  std::map<Code, std::vector<Loc>> ranges;
};

/// What is allowed at the statements of one graph, which an `@allow` also covers through each
/// reference that leads to them.
class GraphAllowances {
public:
  GraphAllowances(const Graph &graph, const Allowances &allowances);

  CodeSet at(Loc loc, ReferenceId reference) const;

private:
  const Allowances &allowances;
  Store<ReferenceId, CodeSet> inherited;
};

} // namespace parley
