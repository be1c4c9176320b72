// The limits that bound the time and memory of parsing. docs/limits.md lists them for users.

#pragma once

#include "ir/support/Limits.h"

#include <stdexcept>
#include <string>

namespace parley::limits {

/// In one file or diagram, of any format.
constexpr size_t tokens = 3'500'000;
/// In Parley source, with no semicolon or brace among them. They make one parse tree.
constexpr size_t tokensInRun = 1'000'000;
/// In all the patterns of one file. A part has few tokens, but costs as much as a statement.
constexpr size_t patternParts = 250'000;
/// In one Parley file, with each name of a list as one.
constexpr size_t declarations = 150'000;

} // namespace parley::limits

namespace parley::syntax {

/// Thrown at a text with more than `limits::tokens`. `what()` is the message of the error.
struct TooManyTokens : std::length_error {
  using std::length_error::length_error;
};

/// The message of the error for a place that lies deeper than `limits::nesting`.
inline std::string describeNesting() {
  return "this is nested more than " + std::to_string(limits::nesting) + " deep";
}

} // namespace parley::syntax
