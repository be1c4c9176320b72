#include "frontend/driver/Arguments.h"

#include "frontend/driver/explain/Explain.h"
#include "frontend/import/Formats.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

#include <cmath>

namespace parley {
namespace {

// In the order of the enumerators.
constexpr llvm::StringRef commandNames[] = {"check",    "compile", "show",    "draw",
                                            "simulate", "fmt",     "explain", "lsp"};
constexpr llvm::StringRef formatNames[] = {"text", "json", "sarif"};
constexpr llvm::StringRef viewNames[] = {"sequence", "nodes", "events"};
constexpr llvm::StringRef modeNames[] = {"async", "conflict", "consensus"};
constexpr llvm::StringRef emitNames[] = {"ir", "trace", "promela", "events", "grammar"};

[[noreturn]] void reject(llvm::StringRef option, llvm::StringRef wanted, llvm::StringRef value) {
  throw std::runtime_error((option + " takes " + wanted + ", not " + quote(value)).str());
}

size_t choose(llvm::StringRef option, llvm::ArrayRef<llvm::StringRef> names,
              llvm::StringRef value) {
  const auto *found = llvm::find(names, value);
  if (found == names.end())
    reject(option, llvm::join(names.drop_back(), ", ") + " or " + names.back().str(), value);
  return found - names.begin();
}

std::optional<double> positiveNumber(llvm::StringRef text) {
  double number = 0;
  if (!llvm::to_float(text, number) || !std::isfinite(number) || number <= 0)
    return std::nullopt;
  return number;
}

double parseSeconds(llvm::StringRef text) {
  if (std::optional<double> seconds = positiveNumber(text))
    return *seconds;
  reject("--timeout", "a positive number of seconds", text);
}

uint64_t parseSize(llvm::StringRef text) {
  llvm::StringRef digits = text;
  if (!digits.consume_back_insensitive("ib"))
    digits.consume_back_insensitive("b");
  int shift = 0;
  size_t unit = llvm::StringRef("kmgt").find_insensitive(digits.take_back());
  if (!digits.empty() && unit != llvm::StringRef::npos) {
    shift = 10 * (int(unit) + 1);
    digits = digits.drop_back();
  }
  double bytes = std::ldexp(positiveNumber(digits.rtrim()).value_or(0), shift);
  if (bytes < 1 || bytes > double(INT64_MAX))
    reject("--max-memory", "a size such as 500M or 4G", text);
  return uint64_t(bytes);
}

unsigned parseThreads(llvm::StringRef text) {
  constexpr unsigned most = 1024;
  unsigned threads = 0;
  if (text.getAsInteger(10, threads) || threads < 1 || threads > most)
    reject("-j", "a number from 1 to " + std::to_string(most), text);
  return threads;
}

uint64_t parseCount(llvm::StringRef option, llvm::StringRef text) {
  uint64_t count = 0;
  if (text.getAsInteger(10, count))
    reject(option, "a whole number", text);
  return count;
}

/// The name of the page is easily forgotten, and then the next argument is a model, which must not
/// be overwritten.
std::string checkPageName(const std::string &path) {
  llvm::StringRef extension = llvm::sys::path::extension(path);
  if (path.empty() || path == "-" || extension.equals_insensitive(".parley") ||
      extension.equals_insensitive(".txt") || formatOf({.name = path}) != SourceFormat::Parley)
    reject("--report", "the name of a page to write", path);
  return path;
}

/// Only a check has findings to put in SARIF.
llvm::ArrayRef<llvm::StringRef> formatsOf(llvm::StringRef command) {
  return llvm::ArrayRef(formatNames).drop_back(command == "check" ? 0 : 1);
}

void interpretSimulation(const Arguments &given, Options &options) {
  options.mode = Mode(choose("--mode", modeNames, given.mode.value_or("async")));
  if (given.randomSteps)
    options.randomSteps = parseCount("--random", *given.randomSteps);
  if (given.seed)
    options.seed = parseCount("--seed", *given.seed);
  options.replay = given.replay;
}

bool wantsColor(llvm::StringRef when) {
  // This is how CLI11 spells a flag that was given without a value.
  if (when == "true")
    return true;
  choose("--color", {"auto", "always", "never"}, when);
  if (when != "auto")
    return when == "always";
  return llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
         llvm::sys::Process::StandardErrHasColors();
}

std::vector<llvm::StringRef> passNames() {
  auto names = llvm::map_range(graphPasses(), [](const GraphPass &pass) { return pass.name; });
  return {names.begin(), names.end()};
}

std::vector<std::string> warningFlags() {
  std::vector<std::string> flags = {"all", "error"};
  for (const CodeInfo &info : allCodes())
    if (isWarning(info.code))
      flags.insert(flags.end(), {info.name.str(), "no-" + info.name.str()});
  return flags;
}

} // namespace

std::vector<std::string> choicesOf(llvm::StringRef command, llvm::StringRef option) {
  if (option == "-W")
    return warningFlags();
  auto names = llvm::StringSwitch<std::vector<llvm::StringRef>>(option)
                   .Case("--format", formatsOf(command))
                   .Case("--emit", llvm::ArrayRef(emitNames))
                   .Case("--mode", llvm::ArrayRef(modeNames))
                   .Case("--as", llvm::ArrayRef(viewNames))
                   .Case("--passes", passNames())
                   .Case("CODE", explainedTopics())
                   .Default({});
  return {names.begin(), names.end()};
}

Options interpret(const Arguments &given) {
  Options options;
  options.command = Command(choose("parley", commandNames, given.command));
  options.files = given.files;
  options.definitions = given.definitions;
  for (const std::string &flag : given.warnings)
    if (std::string problem = options.warnings.apply(flag); !problem.empty())
      throw std::runtime_error(problem);
  options.color = wantsColor(given.color);

  if (given.timeout)
    options.timeout = parseSeconds(*given.timeout);
  if (given.maxMemory)
    options.maxMemory = parseSize(*given.maxMemory);
  options.search.threads = given.threads ? parseThreads(*given.threads)
                                         : llvm::hardware_concurrency().compute_thread_count();
  options.search.reduce = !given.noReduction;

  options.format =
      Format(choose("--format", formatsOf(given.command), given.format.value_or("text")));
  options.object = given.object;

  options.assertions = given.assertions;
  if (given.htmlReport)
    options.htmlReport = checkPageName(*given.htmlReport);
  options.witnessDirectory = given.witnessDirectory;
  options.stats = given.stats;
  options.verify = given.verify;

  options.output = given.output.value_or("");
  if (given.view)
    options.view = View(choose("--as", viewNames, *given.view));
  options.onlyCheck = given.onlyCheck;
  interpretSimulation(given, options);
  options.emit = Emit(choose("--emit", emitNames, given.emit.value_or("ir")));
  for (const std::string &name : given.passes)
    options.passes.push_back(&graphPasses()[choose("--passes", passNames(), name)]);
  return options;
}

Options optionsForUsageError(llvm::ArrayRef<const char *> arguments) {
  Options options;
  options.color = wantsColor("auto");
  llvm::StringRef previous;
  for (llvm::StringRef argument : arguments) {
    llvm::StringRef format = argument;
    if (previous == "--format" || format.consume_front("--format="))
      if (const auto *found = llvm::find(formatNames, format); found != std::end(formatNames))
        options.format = Format(found - formatNames);
    if (argument == "--color=never")
      options.color = false;
    previous = argument;
  }
  return options;
}

Diagnostic explainUsageError(llvm::ArrayRef<const char *> arguments, llvm::StringRef problem) {
  llvm::StringRef command = arguments.size() > 1 ? arguments[1] : "";
  Diagnostic error = {Code::Usage, {}, problem.str()};
  if (llvm::is_contained(commandNames, command)) {
    // CLI11's sentences begin with a capital, and ours do not.
    if (problem.starts_with("The "))
      error.message[0] = 't';
    return error.note({}, "'parley " + command + " --help' lists the options");
  }
  if (command.starts_with("--generate"))
    return error;
  if (command.empty() || command.starts_with("-"))
    error.message = "a command must come first, as in 'parley check FILE'";
  else
    error.message = "there is no command " + quote(command) + didYouMean(command, commandNames);
  return error.note({}, "'parley --help' lists the commands");
}

} // namespace parley
