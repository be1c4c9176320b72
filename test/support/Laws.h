// What must change no verdict, whatever the kind of object.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstdint>
#include <string>

namespace parley::test {

/// Gives another text with the same meaning, and with the same assertions in the same order.
using Rewrite = llvm::function_ref<std::string(const std::string &text)>;

/// Examines the file's assertions: they keep their verdicts and values with new names, with
/// declarations and branches in another order, with more threads, without reduction, and under
/// the caller's own rewrite. A verdict may only become `unknown`, or cease to be so.
void examineLaws(uint64_t seed, const std::string &text, Rewrite rewrite = nullptr);

} // namespace parley::test
