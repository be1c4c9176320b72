// Diagnostics about a graph point at its nodes, so `@allow` before an edge has to reach them.

#pragma once

#include "frontend/syntax/Decl.h"
#include "ir/model/Module.h"
#include "ir/source/Sources.h"

namespace parley::elaborate {

/// Where a `graph` first names `start`, or else its own name.
Loc startOf(const syntax::Decl &graph);

/// For each `@allow` before a chain of edges, allows its code at the nodes in the chain. A choice
/// is allowed only at those that the edges leave.
void allowOnEdges(const syntax::File &file, const Sources &sources,
                  std::vector<Allowance> &allowances);

} // namespace parley::elaborate
