// `parley simulate` without `--replay` or `--random`: commands from a terminal or a pipe.

#include "frontend/driver/render/Diagram.h"
#include "frontend/driver/simulate/LineReader.h"
#include "frontend/driver/simulate/Simulator.h"
#include "ir/source/Files.h"
#include "ir/support/Display.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"

namespace parley {
namespace {

class Dialogue {
public:
  explicit Dialogue(Simulator &simulator)
      : simulator(simulator), steps(simulator.steps),
        out(simulator.options.format == Format::Json ? llvm::errs() : llvm::outs()) {}

  void run() {
    LineReader reader("-", simulator.query.budget);
    out << "Type a number to take that step, or 'help'.\n";
    showChoices();
    for (llvm::StringRef lines; !isOver && !out.has_error();) {
      (out << "> ").flush();
      if (lines.empty())
        lines = reader.next([] { return true; });
      if (lines.empty()) {
        out << "\n";
        break;
      }
      auto [line, rest] = lines.split('\n');
      lines = rest;
      // A terminal has shown the line already.
      if (!llvm::sys::Process::StandardInIsUserInput())
        out << visible(line.trim()) << "\n";
      obey(line.trim());
    }
    if (reader.error)
      simulator.session.report(*reader.error);
    if (simulator.options.format == Format::Json) {
      simulator.reportState();
      simulator.reportSteps("run", history);
    }
  }

private:
  struct Order {
    llvm::StringLiteral name;
    llvm::StringLiteral usage;
    llvm::StringLiteral summary;
    void (Dialogue::*obey)(llvm::StringRef argument);
  };

  static llvm::ArrayRef<Order> orders() {
    static constexpr Order all[] = {
        {"undo", "undo [N]", "take back the last step, or the last N", &Dialogue::undo},
        {"random", "random [N]", "take a random step, or up to N", &Dialogue::walk},
        {"diagram", "diagram", "draw the run so far", &Dialogue::draw},
        {"save", "save FILE", "write the run as a log for --replay", &Dialogue::save},
        {"list", "list", "show again what can happen next", &Dialogue::list},
        {"help", "help", "show this", &Dialogue::help},
        {"quit", "quit", "stop", &Dialogue::quit},
    };
    return all;
  }

  void obey(llvm::StringRef line) {
    std::optional<Letter> letter = steps.read(line);
    if (!letter)
      return;
    if (llvm::all_of(line, llvm::isDigit))
      return choose(line);
    // A process may have the name of a command.
    if (simulate::Steps::isEvent(*letter) || llvm::is_contained(choices, *letter))
      return take(*letter);
    auto [word, argument] = llvm::getToken(line);
    for (const Order &order : orders())
      if (word == order.name || word == order.name.take_front())
        return (this->*order.obey)(argument.trim());
    if (argument.empty())
      out << "There is no command " << visible(quote(word)) << "; try 'help'.\n";
    else
      take(*letter);
  }

  void showChoices() {
    simulate::Simulation &simulation = *simulator.simulation;
    choices = simulation.enabled();
    for (auto [index, letter] : llvm::enumerate(choices))
      out << llvm::format("%3zu  ", index + 1) << visible(steps.spell(letter)) << "\n";
    if (simulation.listsOnlySome())
      out << "There may be other steps; type one out to take it.\n";
    else if (choices.empty())
      out << "Nothing more can happen.\n";
    if (simulation.isComplete())
      out << (choices.empty() ? "The run is complete.\n" : "The run may end here.\n");
    else if (choices.empty() && simulation.doubt().empty())
      out << "The run is not complete.\n";
    simulator.warnOfTrouble();
  }

  void record(Letter letter) {
    history.push_back(letter);
    out << "Step " << history.size() << ": " << visible(steps.spell(letter)) << "\n";
  }

  void take(Letter letter) {
    if (simulator.simulation->take(letter) == 1) {
      record(letter);
      return showChoices();
    }
    out << visible(simulator.explainRefusal(letter, {}).message)
        << (steps.flawOf(letter).empty() ? "" : ": ") << visible(steps.flawOf(letter)) << "\n";
  }

  void choose(llvm::StringRef digits) {
    size_t number = 0;
    if (llvm::to_integer(digits, number, 10) && number >= 1 && number <= choices.size())
      take(choices[number - 1]);
    else
      out << "There is no step " << digits << ".\n";
  }

  /// Gives 0, having said so, if the argument is no count.
  size_t readCount(llvm::StringRef argument) {
    size_t count = 1;
    if (argument.empty() || (llvm::to_integer(argument, count, 10) && count > 0))
      return count;
    out << visible(quote(argument)) << " is not a number of steps.\n";
    return 0;
  }

  void undo(llvm::StringRef argument) {
    size_t count = readCount(argument);
    if (count == 0)
      return;
    count = std::min(count, history.size());
    out << "Took back " << countOf(count, "step") << ".\n";
    history.resize(history.size() - count);
    simulator.restart();
    simulator.simulation->take(history);
    showChoices();
  }

  void walk(llvm::StringRef argument) {
    for (size_t left = readCount(argument); left > 0; --left) {
      std::optional<Letter> letter = simulator.takeRandomStep();
      if (!letter)
        break;
      record(*letter);
    }
    showChoices();
  }

  void draw(llvm::StringRef) {
    Witness witness;
    for (Letter letter : history)
      witness.steps.push_back(steps[letter]);
    std::string text;
    llvm::raw_string_ostream picture(text);
    picture.enable_colors(simulator.options.color && out.is_displayed());
    const Sources &sources = simulator.session.compilation.sources;
    printDiagram(listRows(witness, /*runIsOver=*/false, steps.vocabulary, sources), picture);
    out << (history.empty() ? "No step has been taken.\n" : text);
  }

  void save(llvm::StringRef path) {
    if (path.empty()) {
      out << "Say which file: save FILE\n";
      return;
    }
    std::string log;
    for (Letter letter : history)
      log += steps.spell(letter) + "\n";
    out.flush();
    if (std::optional<Diagnostic> failure = writeFile(path, log))
      simulator.session.reportFailure(*failure);
    else
      out << "Saved " << countOf(history.size(), "step") << " to " << visible(quote(path)) << ".\n";
  }

  void list(llvm::StringRef) { showChoices(); }

  void help(llvm::StringRef) {
    auto describe = [&](llvm::StringRef usage, llvm::StringRef summary) {
      out << "  " << llvm::left_justify(usage, 12) << summary << "\n";
    };
    describe("NUMBER", "take that step; or type the step out");
    for (const Order &order : orders())
      describe(order.usage, order.summary);
    out << "The first letter of a command is enough.\n";
  }

  void quit(llvm::StringRef) { isOver = true; }

  Simulator &simulator;
  simulate::Steps &steps;
  llvm::raw_fd_ostream &out;
  std::vector<Letter> history;
  std::vector<Letter> choices;
  bool isOver = false;
};

} // namespace

void converse(Simulator &simulator) { Dialogue(simulator).run(); }

} // namespace parley
