// The limits on all the objects of a file together. docs/limits.md lists them for users.

#pragma once

#include "ir/source/Loc.h"
#include "ir/support/Limits.h"

namespace parley::limits {

/// Statements, counted as for `unrolling`.
constexpr size_t unrollingInAll = 3'000'000;
/// An instruction is large, so a statement of code counts as this many, and so does a branch.
constexpr size_t costOfInstruction = 2;
/// The same for a member of a family that has code.
constexpr size_t costOfBody = 4;
/// Operands and operators of expressions, each time that one is elaborated.
constexpr size_t operands = 10'000'000;
/// Code keeps its terms, so one of them counts as this many operands.
constexpr size_t operandsPerTerm = 5;
/// A name is compared with each local constant in scope, so that many of them count as one operand.
constexpr size_t bindingsPerOperand = 8;

/// What a statement counts as beyond its kind, since its names are looked up each time it is met.
inline size_t costOfText(Loc text) { return (text.end - text.begin) / 256; }

} // namespace parley::limits
