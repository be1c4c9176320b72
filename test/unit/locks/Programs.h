// Random programs of threads and locks, with claims about them.

#pragma once

#include "test/support/Model.h"

namespace parley::test {

struct ProgramShape {
  /// Whether calls and spawns may go round in circles, and spawns stand in loops.
  bool unbounded = false;
  /// Whether it may use shared variables, `try`, and recursion that is not contextual.
  bool leavesClass = false;
  /// Whether the procedures are shallow and the claims few, so that very many can be compared.
  bool isSmall = false;
};

/// A file with the system `S`, and an assertion of each kind about it.
std::string randomLockProgram(uint64_t seed, ProgramShape shape);

} // namespace parley::test
