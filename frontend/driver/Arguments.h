// The words of the command line, and what they mean.

#pragma once

#include "frontend/driver/Options.h"

namespace parley {

/// As they were typed.
struct Arguments {
  std::string command;
  std::vector<std::string> files;
  std::vector<std::string> definitions;
  std::vector<std::string> warnings;
  std::vector<std::string> assertions;
  std::vector<std::string> passes;
  std::optional<std::string> object;
  std::optional<std::string> format;
  std::optional<std::string> emit;
  std::optional<std::string> timeout;
  std::optional<std::string> maxMemory;
  std::optional<std::string> threads;
  std::optional<std::string> htmlReport;
  std::optional<std::string> witnessDirectory;
  std::optional<std::string> output;
  std::optional<std::string> view;
  std::optional<std::string> mode;
  std::optional<std::string> randomSteps;
  std::optional<std::string> seed;
  std::optional<std::string> replay;
  std::string color = "auto";
  bool noReduction = false;
  bool stats = false;
  bool verify = false;
  bool onlyCheck = false;
};

/// The words that an option such as `--format`, or an operand such as `CODE`, takes, if they are
/// few.
std::vector<std::string> choicesOf(llvm::StringRef command, llvm::StringRef option);

/// Throws `std::runtime_error` for a value that makes no sense.
Options interpret(const Arguments &given);

/// Finds how to report a command line that could not be read: JSON must be JSON even then.
Options optionsForUsageError(llvm::ArrayRef<const char *> arguments);
Diagnostic explainUsageError(llvm::ArrayRef<const char *> arguments, llvm::StringRef problem);

} // namespace parley
