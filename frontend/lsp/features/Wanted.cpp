#include "frontend/lsp/features/Wanted.h"

#include "ir/checks/Operation.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

using enum Sort;

bool isAmong(llvm::StringRef word, llvm::StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), word);
}

Wanted values() { return {{Constant, Member, Parameter, Shared, Variable}, "true false not"}; }
Wanted types() { return {{Enum, Process, Lock, Constant}, "bool"}; }
Wanted letters() { return {{Symbol, Pattern, Derived}}; }

Wanted atStart(Inside block) {
  switch (block) {
  case Inside::File:
    return {{},
            "import const enum process lock reentrant rw resource message action symbol "
            "channels chart graph system proc pattern automaton formula line ring let assert"};
  case Inside::Chart:
    return {{Process, Chart, Graph, Import}, "choice or opt loop for if else par and"};
  case Inside::Graph:
    return {{Node, Chart, Graph, Import}, "node start"};
  case Inside::System:
    return {{}, "shared proc process final"};
  case Inside::Code:
    return {{Variable, Shared, Procedure},
            "send receive do var if else while for break skip choice or opt loop when goto end "
            "acquire release locked try await atomic assert read write return spawn join"};
  case Inside::Automaton:
    return {{State}, "start"};
  case Inside::Network:
    return {{}, "start rule step"};
  default:
    return {};
  }
}

/// What a letter of a signature in the table of checks stands for.
Wanted forArgument(char letter) {
  switch (letter) {
  case 'G':
    return {{Chart, Graph, Import, Derived}};
  case 'S':
    return {{System, Import, Derived}};
  case 'A':
    return {{Chart, Graph, System, Import, Derived}};
  case 'F':
    return {{Formula, Derived}};
  case 'N':
    return {{Network}};
  case 'k':
    return {{Constant}};
  case 'p':
    return {{Process}};
  default:
    return letters();
  }
}

/// The statement or declaration at the cursor, as far as it is written.
class Beginning {
public:
  Beginning(Words words, Inside block) : words(words), block(block), lead(words.front().text) {
    for (size_t index = 0; index < words.size(); ++index) {
      if (isAmong(words[index].text, "( ["))
        brackets.push_back({index, opensClass(index)});
      else if (!brackets.empty() && isAmong(words[index].text, ") ]"))
        brackets.pop_back();
      else if (!brackets.empty() && words[index].text == ",")
        ++brackets.back().argument;
    }
  }

  Wanted next() const {
    if (!brackets.empty() && brackets.back().isClass)
      return inClass();
    if (takesPattern() && llvm::none_of(brackets, [](Bracket open) { return open.isClass; }))
      return letters();
    if (std::optional<Wanted> wanted = inHeading())
      return *wanted;
    if (block == Inside::File && isAmong(lead, "assert let formula"))
      return inClaim();
    if (!brackets.empty())
      return values();
    if (block == Inside::Graph || block == Inside::Automaton)
      return block == Inside::Graph ? Wanted{{Node, Chart, Graph, Import}, "end"}
                                    : Wanted{{State}, "end"};
    return block == Inside::Chart ? inChart() : inCode();
  }

private:
  struct Bracket {
    size_t index;
    bool isClass;
    size_t argument = 0;
  };

  llvm::StringRef last() const { return words.back().text; }
  bool has(llvm::StringRef list) const {
    return llvm::any_of(words, [&](const Word &word) { return isAmong(word.text, list); });
  }
  bool takesPattern() const {
    return block == Inside::Network || (block == Inside::Automaton && has(":")) ||
           (block == Inside::File && lead == "pattern" && has("="));
  }
  /// Otherwise a bracket after a name holds an index.
  bool opensClass(size_t index) const {
    if (words[index].text != "[" || index == 0 || (!brackets.empty() && brackets.back().isClass))
      return false;
    const Word &before = words[index - 1];
    return takesPattern() || (block == Inside::File && isAmong(lead, "assert let formula") &&
                              (!before.mayBeName() || before.text == "in"));
  }

  std::optional<Wanted> inEvent() const {
    if (isAmong(last(), "sends receives"))
      return Wanted{{Message}};
    if (last() == "does")
      return Wanted{{Action}};
    if (isAmong(last(), "to from"))
      return Wanted{{Process}};
    return std::nullopt;
  }

  Wanted inClass() const {
    if (std::optional<Wanted> wanted = inEvent())
      return *wanted;
    if (last() == "on")
      return {{Process}};
    if (isAmong(last(), "at in stack"))
      return {.sorts = {last() == "at" ? Label : Procedure}, .ignoresScope = true};
    if (isAmong(last(), "holding only and"))
      return {{Lock}, last() == "holding" ? "only nothing" : ""};
    if (isAmong(last(), "[ , not"))
      return {{Process, Symbol, Pattern, Parameter}, "not on at holding in stack finished"};
    return {{}, "sends receives does to from at holding in stack and"};
  }

  /// Where a name is being declared, or its type given.
  std::optional<Wanted> inHeading() const {
    if (block == Inside::File && lead == "channels")
      return Wanted{{}, "per_pair per_message"};
    if (block == Inside::File && words.size() == 1 && isAmong(lead, "rw reentrant"))
      return Wanted{{}, "lock"};
    if (block == Inside::System && lead == "process" && words.size() == 1)
      return Wanted{{Process}};
    bool declares = block == Inside::File     ? lead != "assert"
                    : block == Inside::System ? lead != "final"
                    : block == Inside::Graph  ? lead == "node"
                                              : block == Inside::Enum || lead == "var";
    if (!declares || has("="))
      return std::nullopt;
    if (last() == ":") {
      Wanted wanted = types();
      if (!isAmong(lead, "message action shared"))
        wanted.keywords = lead == "formula" ? "bool process class" : "bool process lock resource";
      return wanted;
    }
    return isAmong(last(), "[ .. + - * /") ? Wanted{{Constant, Parameter}} : Wanted();
  }

  /// The argument of a check or a derivation, if one begins here.
  std::optional<Wanted> inApplication() const {
    if (brackets.empty() || brackets.back().index == 0 || !isAmong(last(), "( ,"))
      return std::nullopt;
    auto [index, isClass, argument] = brackets.back();
    std::optional<Wanted> wanted;
    for (const Operation &row : allOperations())
      if (row.name == words[index - 1].text &&
          row.acceptsCount(std::max<size_t>(argument + 1, fewestArguments(row))))
        llvm::append_range((wanted ? *wanted : wanted.emplace()).sorts,
                           forArgument(row.parameter(argument)).sorts);
    return wanted;
  }

  static size_t fewestArguments(const Operation &row) {
    size_t count = 1;
    while (!row.acceptsCount(count))
      ++count;
    return count;
  }

  Wanted inClaim() const {
    if (lead == "assert" && brackets.empty()) {
      if (last() == ")")
        return {{}, "within"};
      return has("within") ? Wanted{{Constant}}
                           : Wanted{.keywords = words.size() == 1 ? "not" : "", .checks = true};
    }
    if (std::optional<Wanted> wanted = inApplication())
      return *wanted;
    if (lead == "let" && last() == "=")
      return {{Chart, Graph, System, Import, Pattern, Formula, Network, Derived}};
    if (isAmong(last(), "forall exists set"))
      return {{}, last() == "set" ? "" : "set"};
    if (last() == "in")
      return {{Parameter, Pattern, Enum, Process}, "bool"};
    return {{Parameter, Formula, Constant, Member},
            "forall exists not and or implies iff in next true false"};
  }

  /// In what charts and code share.
  std::optional<Wanted> inControl() const {
    if (isAmong(last(), "choice par"))
      return Wanted{{}, "for"};
    if (last() == "else")
      return Wanted{{}, "if"};
    if (!isAmong(lead, "choice par for"))
      return std::nullopt;
    if (has("in"))
      return last() == "in" ? types() : values();
    return Wanted{{}, last() == "for" ? "" : "in"};
  }

  Wanted inChart() const {
    if (std::optional<Wanted> wanted = inControl())
      return *wanted;
    if (std::optional<Wanted> wanted = inEvent())
      return *wanted;
    if (isAmong(last(), "-> :"))
      return {{last() == ":" ? Message : Process}};
    if (isAmong(lead, "if else"))
      return values();
    if (has("sends receives") && !has("to from"))
      return {{}, has("sends") ? "to" : "from"};
    return {{}, has("-> sends receives does") ? "" : "sends receives does"};
  }

  Wanted afterMessage() const {
    if (isAmong(last(), "to from"))
      return {{Process}};
    if (has("to from"))
      return {{}, "with"};
    return {{}, lead == "send" ? "to" : "from"};
  }

  Wanted inCode() const {
    if (std::optional<Wanted> wanted = inControl())
      return *wanted;
    if (isAmong(lead, "acquire release locked try"))
      return {{Lock}, words.size() == 1 ? "shared" : ""};
    if (words.size() == 1 && isAmong(lead, "send receive do"))
      return {{lead == "do" ? Action : Message}};
    if (words.size() == 1 && isAmong(lead, "goto spawn read write"))
      return {{lead == "goto" ? Label : lead == "spawn" ? Procedure : Resource}};
    if (isAmong(lead, "send receive") && !has("with"))
      return afterMessage();
    if (lead == "spawn")
      return {{}, has("as") ? "" : "as"};
    if (lead == "final" && isAmong(last(), "at ."))
      return {.sorts = {last() == "at" ? Label : Variable}, .ignoresScope = true};
    Wanted wanted = values();
    wanted.sorts.push_back(lead == "final" ? Process : Procedure);
    return wanted;
  }

  Words words;
  Inside block;
  llvm::StringRef lead;
  std::vector<Bracket> brackets;
};

} // namespace

Wanted wantedAfter(Words words, Inside block) {
  return words.empty() ? atStart(block) : Beginning(words, block).next();
}

} // namespace parley::lsp
