// The stated limits on input. docs/limits.md lists them for users.

#pragma once

#include <cstddef>
#include <cstdint>

namespace parley::limits {

/// Bytes in one source file.
constexpr size_t fileSize = size_t(64) << 20;
/// Brackets, blocks and operators inside one another, in one declaration.
constexpr size_t nesting = 2'000;
/// Blocks and references inside one another, once references are inlined.
constexpr size_t inliningDepth = 20'000;
/// Statements in one object, once references, `for` and parameters are expanded.
constexpr size_t unrolling = 2'500'000;
/// Members of all the families of processes, locks or resources.
constexpr size_t familySize = 1'000'000;
/// The magnitude of any integer.
constexpr int64_t integer = INT32_MAX;

/// The stack that the recursion allowed above needs, with room to spare.
constexpr unsigned stackSize = 512U << 20;

} // namespace parley::limits
