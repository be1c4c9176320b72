// What `parley show` prints: one object as source to be read, with the declarations that it needs.

#pragma once

#include "backend/checks/Query.h"

namespace parley::readable {

/// The object must have its body, unless it is a product. Throws `Undecided`.
void show(ObjectId object, const Query &query, llvm::raw_ostream &out);

} // namespace parley::readable
