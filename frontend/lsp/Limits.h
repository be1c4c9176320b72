// The limits of the language server. docs/limits.md lists them for users.

#pragma once

#include <cstddef>
#include <cstdint>

namespace parley::limits {

/// Bytes in one message, and arrays and objects inside one another.
constexpr size_t messageSize = size_t(256) << 20;
constexpr size_t messageNesting = 1'000;
/// Diagnostics that are shown for one file.
constexpr size_t shownDiagnostics = 1'000;
/// Missing declarations that one request for quick fixes tries out.
constexpr size_t offeredDeclarations = 10;
/// Files and folders that are looked at in search of those that import a file.
constexpr size_t workspaceEntries = 200'000;

/// For each check in the background, unless the command line says otherwise.
constexpr double backgroundSeconds = 10;
constexpr uint64_t backgroundMemory = uint64_t(2) << 30;

} // namespace parley::limits
