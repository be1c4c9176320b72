// Writes random threads that do little but read and write shared variables. Only one statement can
// go wrong, so the verdict depends on the values that it may see.

#pragma once

#include <cstdint>
#include <string>

namespace parley::test {

/// A file that declares `system S`.
std::string randomSharing(uint64_t seed);

} // namespace parley::test
