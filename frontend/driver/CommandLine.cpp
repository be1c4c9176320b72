#include "frontend/driver/CommandLine.h"

#include "frontend/driver/Arguments.h"
#include "frontend/driver/Help.h"
#include "frontend/driver/generate/Generate.h"
#include "ir/support/Text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace parley {
namespace {

/// An option that takes one value each time it is given, so that a file name can follow it.
CLI::Option *addRepeated(CLI::App &command, const char *name, std::vector<std::string> &values,
                         const char *valueName, const char *description) {
  return command.add_option(name, values, description)
      ->allow_extra_args(false)
      ->option_text(valueName);
}

void addValue(CLI::App &command, const char *name, std::optional<std::string> &value,
              const char *valueName, const char *description) {
  command
      .add_option_function<std::string>(
          name, [&value](const std::string &text) { value = text; }, description)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->option_text(valueName);
}

void addColor(CLI::App &command, Arguments &given) {
  command.add_flag("--color", given.color, "Colour the diagnostics: auto, always or never")
      ->option_text("[=WHEN]");
}

void addCommonOptions(CLI::App &command, Arguments &given) {
  addRepeated(command, "-D", given.definitions, "NAME=VALUE", "Override a constant");
  addRepeated(command, "-W", given.warnings, "WARNING",
              "-Wall, -WNAME, -Wno-NAME, -Werror or -Werror=NAME");
  addValue(command, "--timeout", given.timeout, "SECONDS",
           command.get_name() == "check" ? "Give up on an assertion after this long"
                                         : "Give up after this long");
  addValue(command, "--max-memory", given.maxMemory, "SIZE",
           "Such as 500M or 4G (default: 3/4 of what there is)");
  addValue(command, "-j", given.threads, "N",
           "Search a system with N threads (default: all cores)");
  command.add_flag("--no-reduction", given.noReduction, "Explore every interleaving");
  addColor(command, given);
}

void addCheck(CLI::App &app, Arguments &given) {
  CLI::App &check = *app.add_subcommand("check", "Check files and prove their assertions");
  check.add_option("FILE", given.files, "A Parley or foreign file, or - for standard input")
      ->required()
      ->option_text("...");
  addRepeated(check, "--assert", given.assertions, "CHECK",
              "Check this instead of the file's assertions");
  addValue(check, "--format", given.format, "FORMAT", "text (the default), json or sarif");
  addValue(check, "--report", given.htmlReport, "OUT.html", "Also write the results as a web page");
  addValue(check, "--witness-dir", given.witnessDirectory, "DIR",
           "Write each witness there, as a log for 'simulate --replay'");
  check.add_flag("--stats", given.stats, "Show the states, time and method of each assertion");
  check.add_flag("--verify", given.verify, "Compare the diagnostics with expected-error comments");
  addCommonOptions(check, given);
  check.footer(helpOnChecks);
}

CLI::App &addCommandOnFile(CLI::App &app, const char *name, const char *description,
                           Arguments &given) {
  CLI::App &command = *app.add_subcommand(name, description);
  command
      .add_option_function<std::string>(
          "FILE", [&given](const std::string &path) { given.files = {path}; },
          "A Parley or foreign file, or - for standard input")
      ->required()
      ->option_text(" ");
  return command;
}

void addCompile(CLI::App &app, Arguments &given) {
  CLI::App &compile =
      addCommandOnFile(app, "compile", "Print a file's IR, or a translation", given);
  addValue(compile, "NAME", given.object, " ", "The one object to print");
  addValue(compile, "--emit", given.emit, "FORM",
           "ir (the default), trace, promela, events or grammar");
  addRepeated(compile, "--passes", given.passes, "A,B", "Run these passes first")->delimiter(',');
  addCommonOptions(compile, given);
  compile.footer(helpOnPasses);
}

CLI::App &addCommandOnObject(CLI::App &app, const char *name, const char *description,
                             Arguments &given) {
  CLI::App &command = addCommandOnFile(app, name, description, given);
  addValue(command, "EXPR", given.object, " ", "An object, such as main, Usb or 'projection(Usb)'");
  command.get_option("EXPR")->required();
  command.footer(helpOnDerivedObjects);
  return command;
}

void addShow(CLI::App &app, Arguments &given) {
  addCommonOptions(addCommandOnObject(app, "show", "Print an object as Parley source", given),
                   given);
}

void addDraw(CLI::App &app, Arguments &given) {
  CLI::App &draw = addCommandOnObject(app, "draw", "Draw an object, or export it", given);
  addValue(draw, "-o,--output", given.output, "OUT",
           "A file whose name ends in .svg, .dot, .mmd, .puml, .msc or .mpr");
  draw.get_option("-o")->required();
  addValue(draw, "--as", given.view, "PICTURE",
           "Draw a chart or graph as a sequence, as nodes or as events");
  addCommonOptions(draw, given);
}

void addSimulate(CLI::App &app, Arguments &given) {
  CLI::App &simulate = addCommandOnObject(
      app, "simulate", "Step through an object, or check a log against it", given);
  addValue(simulate, "--mode", given.mode, "MODE", "async (the default), conflict or consensus");
  addValue(simulate, "--random", given.randomSteps, "STEPS", "Take up to this many random steps");
  addValue(simulate, "--seed", given.seed, "N", "The seed of the random steps (default: 1)");
  addValue(simulate, "--replay", given.replay, "LOG",
           "Read one event a line from this file, or - for standard input");
  addValue(simulate, "--format", given.format, "FORMAT", "text (the default) or json");
  addCommonOptions(simulate, given);
}

void addFmt(CLI::App &app, Arguments &given) {
  CLI::App &fmt = *app.add_subcommand("fmt", "Lay out Parley files, in place");
  fmt.add_option("FILE", given.files, "A Parley file, or - to print standard input laid out")
      ->required()
      ->option_text("...");
  fmt.add_flag("--check", given.onlyCheck, "Change nothing, and exit 1 if a file would change");
  addColor(fmt, given);
}

void addExplain(CLI::App &app, Arguments &given) {
  CLI::App &explain =
      *app.add_subcommand("explain", "Explain a diagnostic, a check or a derived object");
  addValue(explain, "CODE", given.object, " ",
           "Such as deadlock or local_choice; without one, all are listed");
}

void addLsp(CLI::App &app, Arguments &given) {
  CLI::App &lsp = *app.add_subcommand("lsp", "Serve an editor over standard input and output");
  lsp.add_flag("--stdio")->description("Some editors pass this; it changes nothing");
  addCommonOptions(lsp, given);
  lsp.get_option("--timeout")->description("Give up on an assertion after this long (default: 10)");
  lsp.get_option("--max-memory")->description("Such as 500M or 4G (default: at most 2G)");
}

OptionInfo describe(const CLI::App &command, const CLI::Option &option) {
  OptionInfo info = {.value = llvm::StringRef(option.get_option_text()).trim().str(),
                     .description = option.get_description(),
                     .isRequired = option.get_required()};
  for (const std::string &name : option.get_snames())
    info.names.push_back("-" + name);
  for (const std::string &name : option.get_lnames())
    info.names.push_back("--" + name);
  if (info.names.empty())
    info.names.push_back(option.get_name(true));
  info.choices = choicesOf(command.get_name(), info.names.back());
  return info;
}

std::string generate(const std::string &what, const CLI::App &app) {
  static const std::map<std::string, decltype(&generateManPage)> generators = {
      {"man", generateManPage},
      {"bash", generateBashCompletion},
      {"zsh", generateZshCompletion},
      {"fish", generateFishCompletion}};
  if (!generators.contains(what))
    throw std::runtime_error("--generate takes man, bash, zsh or fish, not " + quote(what));
  std::vector<CommandInfo> commands;
  for (const CLI::App *command : app.get_subcommands({})) {
    commands.push_back({command->get_name(), command->get_description()});
    for (const CLI::Option *option : command->get_options())
      commands.back().options.push_back(describe(*command, *option));
  }
  return generators.at(what)(commands);
}

} // namespace

CommandLine parseCommandLine(llvm::ArrayRef<const char *> arguments) {
  // `parley help draw` is `parley draw --help`.
  if (arguments.size() > 1 && llvm::StringRef(arguments[1]) == "help") {
    std::vector<const char *> reordered = arguments;
    reordered.erase(reordered.begin() + 1);
    reordered.push_back("--help");
    return parseCommandLine(reordered);
  }
  CLI::App app(programSummary.str(), "parley");
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "parley " PARLEY_VERSION, "Print the version");
  std::optional<std::string> generated;
  addValue(app, "--generate", generated, "WHAT",
           "Print the man page or a shell's completion: man, bash, zsh or fish");
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  Arguments given;
  addCheck(app, given);
  addCompile(app, given);
  addShow(app, given);
  addDraw(app, given);
  addSimulate(app, given);
  addFmt(app, given);
  addExplain(app, given);
  addLsp(app, given);
  for (CLI::App *command : app.get_subcommands({}))
    command->group("Commands");
  app.footer(helpOnChecks);

  CommandLine line;
  try {
    app.parse(int(arguments.size()), arguments.data());
    if (generated)
      return {.answer = generate(*generated, app)};
    if (app.get_subcommands().empty())
      throw CLI::RequiredError::Subcommand(1);
    given.command = app.get_subcommands().front()->get_name();
    line.options = interpret(given);
  } catch (const CLI::CallForHelp &) {
    line.answer = app.help();
  } catch (const CLI::CallForVersion &version) {
    line.answer = std::string(version.what()) + "\n";
  } catch (const std::runtime_error &error) {
    line.options = optionsForUsageError(arguments);
    line.error = explainUsageError(arguments, error.what());
  }
  return line;
}

} // namespace parley
