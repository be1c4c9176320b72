#include "ir/model/Allowances.h"

#include <algorithm>

namespace parley {

Allowances::Allowances(std::vector<Allowance> written) {
  std::ranges::sort(written, {}, &Allowance::range);
  for (const Allowance &allowance : written) {
    std::vector<Loc> &outermost = ranges[allowance.code];
    if (!outermost.empty() && outermost.back().contains(allowance.range))
      outermost.back().end = std::max(outermost.back().end, allowance.range.end);
    else
      outermost.push_back(allowance.range);
  }
}

bool Allowances::cover(Code code, Loc loc) const {
  auto found = ranges.find(code);
  if (found == ranges.end())
    return false;
  auto after = std::ranges::upper_bound(found->second, loc.begin, {}, &Loc::begin);
  return after != found->second.begin() && std::prev(after)->contains(loc);
}

bool Allowances::cover(const Diagnostic &diagnostic) const {
  auto covered = [&](Loc loc) { return cover(diagnostic.code, loc); };
  return diagnostic.level != Level::InputError &&
         (covered(diagnostic.loc) || llvm::any_of(diagnostic.context, covered));
}

CodeSet Allowances::at(Loc loc) const {
  CodeSet codes;
  for (Code code : llvm::make_first_range(ranges))
    codes.set(size_t(code), cover(code, loc));
  return codes;
}

GraphAllowances::GraphAllowances(const Graph &graph, const Allowances &allowances)
    : allowances(allowances) {
  // A reference comes after the one that holds it.
  for (const auto &reference : graph.references)
    inherited.add(at(reference.loc, reference.parent));
}

CodeSet GraphAllowances::at(Loc loc, ReferenceId reference) const {
  return allowances.at(loc) | (reference ? inherited[reference] : CodeSet());
}

} // namespace parley
