// What the command line asks for.

#pragma once

#include "backend/graphs/Passes.h"
#include "frontend/driver/Warnings.h"

namespace parley {

enum class Command : uint8_t { Check, Compile, Show, Draw, Simulate, Fmt, Explain, Lsp };
enum class Format : uint8_t { Text, Json, Sarif };
enum class Emit : uint8_t { Ir, Trace, Promela, Events, Grammar };
enum class View : uint8_t { Sequence, Nodes, Events };
enum class Mode : uint8_t { Async, Conflict, Consensus };

struct Options {
  Command command = Command::Check;
  std::vector<std::string> files;
  /// Each is `NAME=VALUE`.
  std::vector<std::string> definitions;
  Warnings warnings;
  bool color = false;

  /// In seconds, for each assertion.
  std::optional<double> timeout;
  /// In bytes.
  std::optional<uint64_t> maxMemory;
  SearchOptions search;

  Format format = Format::Text;
  /// The object to print, draw or simulate, or the topic to explain.
  std::optional<std::string> object;

  // For `check`.
  std::vector<std::string> assertions;
  std::optional<std::string> htmlReport;
  std::optional<std::string> witnessDirectory;
  bool stats = false;
  bool verify = false;

  // For `compile`.
  Emit emit = Emit::Ir;
  std::vector<const GraphPass *> passes;

  // For `draw`.
  std::string output;
  std::optional<View> view;

  // For `simulate`.
  Mode mode = Mode::Async;
  std::optional<uint64_t> randomSteps;
  uint64_t seed = 1;
  std::optional<std::string> replay;

  // For `fmt`.
  bool onlyCheck = false;
};

} // namespace parley
