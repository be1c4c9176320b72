#include "frontend/driver/Help.h"
#include "frontend/driver/generate/Generate.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

/// One line of text that roff prints as it is.
std::string roff(llvm::StringRef text) {
  std::string escaped = "\\&";
  for (char letter : text) {
    if (letter == '-')
      escaped += "\\-";
    else if (letter == '\'')
      escaped += "\\(aq";
    else
      escaped += letter;
  }
  return escaped + "\n";
}

std::string definition(const llvm::Twine &term, llvm::StringRef description) {
  return ".TP\n.B\n" + roff(term.str()) + roff(description);
}

std::string synopsis(const CommandInfo &command) {
  std::string line = "parley " + command.name;
  for (const OptionInfo &option : command.options)
    if (std::string name = option.names.front() + option.value; option.isPositional())
      line += option.isRequired ? " " + name : " [" + name + "]";
    else if (option.isRequired)
      line += " " + option.names.front() + " " + option.value;
  return roff(line + " [OPTIONS]") + ".br\n";
}

/// Options that are just as in the `first` command are only named.
std::string describeCommand(const CommandInfo &command, const CommandInfo &first) {
  std::string text = ".SS parley " + command.name + "\n" + roff(command.description + ".");
  std::vector<std::string> repeated;
  for (const OptionInfo &option : command.options) {
    bool isJoined = option.value.empty() || option.isPositional() || option.value.front() == '[';
    if (&command != &first && !option.isPositional() && llvm::is_contained(first.options, option))
      repeated.push_back(option.names.back());
    else
      text += definition(llvm::join(option.names, ", ") + (isJoined ? "" : " ") + option.value,
                         option.description);
  }
  if (!repeated.empty())
    text += definition(llvm::join(repeated, ", "), "As for parley " + first.name);
  return text;
}

std::string describeOperations(bool checks) {
  std::string text;
  for (const Operation &operation : documentedOperations())
    if (operation.isCheck() == checks)
      text += definition(operation.usage(), operation.summary);
  return text;
}

} // namespace

std::string generateManPage(llvm::ArrayRef<CommandInfo> commands) {
  std::string page = ".TH PARLEY 1 \"\" \"parley " PARLEY_VERSION "\"\n.nh\n.ad l\n"
                     ".SH NAME\nparley \\- a compiler and checker for protocols\n.SH SYNOPSIS\n";
  for (const CommandInfo &command : commands)
    page += synopsis(command);
  page += ".SH DESCRIPTION\n" + roff(programSummary) + ".SH COMMANDS\n";
  for (const CommandInfo &command : commands)
    page += describeCommand(command, commands.front());
  page += ".SH CHECKS\n" + roff(argumentLegend) + describeOperations(true);
  page += ".SH DERIVED OBJECTS\n" + describeOperations(false) + ".SH EXIT STATUS\n";
  for (auto [status, meaning] : llvm::enumerate(exitStatusMeanings))
    page += definition(llvm::Twine(status), meaning);
  page += ".SH ENVIRONMENT\n" + definition("NO_COLOR", "Turns off colour, unless --color is given");
  return page + ".SH SEE ALSO\n" +
         roff("The manual, with a tutorial and examples, is in share/doc/parley where parley is "
              "installed. 'parley explain' lists the diagnostics.");
}

} // namespace parley
