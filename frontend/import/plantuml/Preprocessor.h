// The state that the parts of the preprocessor share.

#pragma once

#include "frontend/import/Limits.h"
#include "frontend/import/plantuml/Lines.h"
#include "frontend/import/plantuml/Preprocess.h"

#include "llvm/Support/JSON.h"

#include <map>

namespace parley::plantuml {

/// The bytes that a line or a call counts as, at least.
constexpr size_t leastLineCost = limits::preprocessedBytes / limits::preprocessedLines;

/// An integer, a string, or JSON data.
using Value = llvm::json::Value;
std::string toText(const Value &value);
bool isTrue(const Value &value);
/// Takes a name such as `x`, `$x` or `%strlen` from the front of the text, if there is one.
llvm::StringRef takeName(llvm::StringRef &text);
/// Takes any spaces, and then the sign if it is there.
bool takeSign(llvm::StringRef &text, llvm::StringRef sign);
/// Whether Parley has this function of PlantUML, such as `%strlen`.
bool isBuiltin(llvm::StringRef name);

class Preprocessor {
public:
  explicit Preprocessor(Importer &importer) : importer(importer) {}

  /// Thrown once an error is reported.
  struct Failure {};
  Expansion expandFile();

private:
  using Lines = llvm::ArrayRef<Line>;
  using Variables = llvm::StringMap<Value>;

  struct Routine {
    struct Parameter {
      std::string name;
      std::optional<Value> fallback;
    };
    std::vector<Parameter> parameters;
    Lines body;
    /// Whether arguments are text as it stands, and not expressions.
    bool isUnquoted = false;
    /// Whether it comes from `!define`, so that `##` joins words in it.
    bool isMacro = false;
  };
  struct Argument {
    llvm::StringRef name;
    Value value;
  };
  /// A routine that is running.
  struct Call {
    Variables locals;
    bool isMacro = false;
    std::string output;
    std::optional<Value> result;
  };
  struct Directive {
    llvm::StringRef keyword;
    llvm::StringRef rest;
    /// The keyword is empty if the line is no directive, and `$` for an assignment.
    explicit Directive(llvm::StringRef line);
  };

  // Preprocess.cpp

  [[noreturn]] void fail(Code code, const llvm::Twine &message);
  void spend(size_t bytes);
  /// Runs `work` one level deeper in calls, includes, blocks and brackets.
  void nest(llvm::function_ref<void()> work);
  bool hasReturned() const { return !calls.empty() && calls.back().result; }
  void run(Lines lines);
  void write(const Line &line);
  /// Returns false for a line that is text, as one in a note may be although it begins with `!`.
  bool obey(Directive directive, Lines &following);
  /// Takes the lines up to the end of the block that `kind` began, or else up to its next branch.
  Lines takeBlock(Lines &following, llvm::StringRef kind, bool stopsAtBranch = false);
  bool areDefined(llvm::StringRef condition);
  void runConditional(Directive directive, Lines &following);
  void runLoop(Directive directive, Lines body);
  void assign(Directive directive, Lines &following);

  // Include.cpp

  void include(Directive directive);
  void skipInclude(llvm::StringRef warning);
  const SourceFile &open(llvm::StringRef path);
  Lines select(const SourceFile &file, llvm::StringRef part, bool isSub);

  // Routines.cpp

  void define(Directive directive, Lines &following);
  std::vector<Routine::Parameter> takeParameters(llvm::StringRef &text);
  /// `text` is just after the opening bracket.
  std::vector<Argument> takeArguments(llvm::StringRef &text, bool isUnquoted);
  Value takeCall(llvm::StringRef name, llvm::StringRef &text);
  Value call(llvm::StringRef name, std::vector<Argument> arguments);
  /// Replaces the variables and calls in the text.
  std::string substitute(llvm::StringRef text);

  // Evaluate.cpp

  Value evaluate(llvm::StringRef text);
  Value takeExpression(llvm::StringRef &text, int leastPrecedence = 1);
  Value takeOperand(llvm::StringRef &text);
  Value apply(llvm::StringRef sign, const Value &left, const Value &right);
  Value *findVariable(llvm::StringRef name);
  /// Follows any `.member` and `[index]` at the front of the text.
  Value takeSelection(const Value &whole, llvm::StringRef &text);
  void expect(llvm::StringRef &text, llvm::StringRef sign);

  // Builtins.cpp

  Value callBuiltin(llvm::StringRef name, std::vector<Argument> arguments);

  Importer &importer;
  Expansion expansion;
  Variables globals;
  /// By name, and then by the number of parameters.
  llvm::StringMap<std::map<size_t, const Routine *>> routines;
  std::deque<Routine> definitions;
  std::deque<std::vector<Line>> texts;
  std::deque<Call> calls;
  /// The lines of each file, or part of one, that was included, and whether they are running.
  llvm::StringMap<std::pair<Lines, bool>> included;
  /// The file and the line that are running.
  llvm::StringRef includer = importer.source.name;
  Loc here;
  size_t depth = 0;
};

} // namespace parley::plantuml
