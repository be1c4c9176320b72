#include "frontend/driver/generate/Generate.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

std::string valuesOf(const OptionInfo &option) { return llvm::join(option.choices, " "); }

/// Whether the option's value can be the next word.
bool takesValue(const OptionInfo &option) {
  return !option.value.empty() && option.value.front() != '[';
}

/// In single quotes, which all three shells can leave and enter again.
std::string shellWord(llvm::StringRef text) {
  return "'" + llvm::join(llvm::split(text, '\''), "'\\''") + "'";
}

std::string bashCase(const CommandInfo &command) {
  std::vector<std::string> names;
  std::string operands;
  std::string valueCases;
  for (const OptionInfo &option : command.options) {
    std::string values = valuesOf(option);
    if (option.isPositional()) {
      operands += values;
      continue;
    }
    llvm::append_range(names, option.names);
    if (values.empty())
      continue;
    const std::string &name = option.names.back();
    valueCases += "    [[ $previous == " + name + " ]] && words=" + shellWord(values) + "\n";
    if (!name.starts_with("--"))
      valueCases += "    [[ $current == " + name +
                    "* ]] && words=" + shellWord(name + llvm::join(option.choices, " " + name)) +
                    "\n";
  }
  return "  " + command.name + ")\n    words=" + shellWord(operands) +
         "\n    [[ $current == -* ]] && words=" + shellWord(llvm::join(names, " ")) + "\n" +
         valueCases + "    ;;\n";
}

std::string zshSpecification(const OptionInfo &option, llvm::StringRef name) {
  std::string values = valuesOf(option);
  std::string action = values.empty() ? "_files" : "(" + values + ")";
  if (option.isPositional())
    return (option.value.empty() ? ":" : "*:") + name.str() + ":" + action;
  llvm::StringRef summary = llvm::StringRef(option.description).take_until([](char letter) {
    return letter == '[' || letter == ']';
  });
  if (!takesValue(option))
    return ("*" + name + "[" + summary + "]").str();
  return ("*" + name + (name.starts_with("--") ? "=[" : "+[") + summary + "]:" + option.value +
          ":" + action)
      .str();
}

std::string fishArguments(const OptionInfo &option) {
  std::string values = valuesOf(option);
  if (option.isPositional())
    return values.empty() ? "" : " -f -a " + shellWord(values);
  std::string text;
  for (llvm::StringRef name : option.names)
    text += (name.starts_with("--") ? " -l " : " -s ") + name.ltrim('-').str();
  if (takesValue(option))
    text += values.empty() ? " -r" : " -x -a " + shellWord(values);
  return text + " -d " + shellWord(option.description);
}

} // namespace

std::string generateBashCompletion(llvm::ArrayRef<CommandInfo> commands) {
  std::string cases;
  std::string names = "--help --version";
  for (const CommandInfo &command : commands) {
    cases += bashCase(command);
    names += " " + command.name;
  }
  // Bash makes three words of `--format=json`.
  return R"(# shellcheck shell=bash
_parley() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  case ${COMP_WORDS[1]} in
)" + cases +
         "  esac\n  ((COMP_CWORD == 1)) && words=" + shellWord(names) + R"(
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _parley parley
)";
}

std::string generateZshCompletion(llvm::ArrayRef<CommandInfo> commands) {
  std::string names;
  std::string cases;
  for (const CommandInfo &command : commands) {
    names += "\n    " + shellWord(command.name + ":" + command.description);
    cases += command.name + ")\n  _arguments";
    for (const OptionInfo &option : command.options)
      for (const std::string &name : option.names)
        cases += " \\\n    " + shellWord(zshSpecification(option, name));
    cases += "\n  ;;\n";
  }
  return "#compdef parley\nif ((CURRENT == 2)); then\n  local -a names=(" + names +
         ")\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n"
         "case $words[1] in\n" +
         cases + "esac\n";
}

std::string generateFishCompletion(llvm::ArrayRef<CommandInfo> commands) {
  std::string text;
  for (const CommandInfo &command : commands) {
    text += "complete -c parley -f -n __fish_use_subcommand -a " + command.name + " -d " +
            shellWord(command.description) + "\n";
    for (const OptionInfo &option : command.options)
      if (std::string arguments = fishArguments(option); !arguments.empty())
        text += "complete -c parley -n '__fish_seen_subcommand_from " + command.name + "'" +
                arguments + "\n";
  }
  return text;
}

} // namespace parley
