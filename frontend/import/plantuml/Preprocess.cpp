#include "frontend/import/plantuml/Preprocessor.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley::plantuml {
namespace {

/// The kind of block that the keyword opens, which `!end` and that kind closes; or nothing.
llvm::StringRef blockOpenedBy(llvm::StringRef keyword) {
  return llvm::StringSwitch<llvm::StringRef>(keyword)
      .Cases({"if", "ifdef", "ifndef"}, "if")
      .Case("while", "while")
      .Case("foreach", "for")
      .Default("");
}

} // namespace

Loc Expansion::origin(Loc loc) const {
  uint32_t offset = loc.begin - source.base;
  size_t line = llvm::upper_bound(source.lineStarts, offset) - source.lineStarts.begin() - 1;
  auto [whole, isVerbatim] = origins[line];
  if (!isVerbatim)
    return whole;
  uint32_t begin = whole.begin + offset - source.lineStarts[line];
  return {std::min(begin, whole.end), std::min(begin + loc.end - loc.begin, whole.end)};
}

Preprocessor::Directive::Directive(llvm::StringRef line) {
  if (!line.consume_front("!"))
    return;
  rest = line = line.ltrim();
  keyword = takeName(rest);
  rest = rest.ltrim();
  if (!keyword.empty() && (rest.starts_with("=") || rest.starts_with("?="))) {
    keyword = "$";
    rest = line;
  } else if (keyword == "end") {
    // `!end function` is `!endfunction`.
    keyword = line;
  }
}

void Preprocessor::fail(Code code, const llvm::Twine &message) {
  importer.diagnostics.report(code, here, message);
  throw Failure();
}

void Preprocessor::spend(size_t bytes) {
  importer.budget.check();
  importer.tally.preprocessedBytes += bytes;
  if (importer.tally.preprocessedBytes > limits::preprocessedBytes)
    importer.refuse(here, "preprocessing is past the limit of " +
                              countOf(limits::preprocessedLines, "line") + " or " +
                              llvm::Twine(limits::preprocessedBytes >> 20) +
                              " MB for all diagrams together");
}

void Preprocessor::nest(llvm::function_ref<void()> work) {
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (depth > limits::nesting)
    importer.refuse(here, syntax::describeNesting());
  work();
}

void Preprocessor::run(Lines lines) {
  llvm::SaveAndRestore outside(here);
  nest([&] {
    while (!lines.empty() && !hasReturned()) {
      const Line &line = lines.consume_front();
      here = line.loc;
      spend(std::max(line.text.size(), leastLineCost));
      if (!obey(Directive(line.text), lines))
        write(line);
    }
  });
}

void Preprocessor::write(const Line &line) {
  std::string text = substitute(line.text);
  if (!calls.empty()) {
    std::string &output = calls.back().output;
    output += (output.empty() ? "" : "\n") + text;
    return;
  }
  SourceFile &source = expansion.source;
  for (llvm::StringRef part : llvm::split(text, '\n')) {
    source.lineStarts.push_back(source.text.size());
    source.text += part.trim();
    source.text += '\n';
    expansion.origins.push_back({line.loc, line.isVerbatim && text == line.text});
  }
  if (source.text.size() > limits::documentSize ||
      expansion.origins.size() > limits::preprocessedLines)
    importer.refuse(here, "this diagram expands past the limit of " +
                              countOf(limits::preprocessedLines, "line") + " or " +
                              llvm::Twine(limits::documentSize >> 20) + " MB");
}

bool Preprocessor::obey(Directive directive, Lines &following) {
  static constexpr llvm::StringLiteral hints[] = {"pragma",   "theme",  "option",     "log",
                                                  "startsub", "endsub", "dump_memory"};
  static constexpr llvm::StringLiteral definers[] = {"define",   "definelong", "procedure",
                                                     "function", "unquoted",   "final"};
  auto [keyword, rest] = directive;
  if (keyword.empty())
    return false;
  llvm::StringRef block = blockOpenedBy(keyword);
  if (block == "if") {
    runConditional(directive, following);
  } else if (!block.empty()) {
    runLoop(directive, takeBlock(following, block));
  } else if (keyword == "$" || keyword == "local" || keyword == "global") {
    assign(directive, following);
  } else if (llvm::is_contained(definers, keyword)) {
    define(directive, following);
  } else if (keyword.starts_with("include") || keyword == "import") {
    include(directive);
  } else if (keyword == "undef") {
    globals.erase(rest);
    routines.erase(rest);
  } else if (keyword == "return" && !calls.empty()) {
    Value result = evaluate(rest);
    calls.back().result = std::move(result);
  } else if (keyword == "assert") {
    if (!isTrue(takeExpression(rest)))
      fail(Code::Syntax, "this '!assert' is false");
  } else {
    return llvm::is_contained(hints, keyword);
  }
  return true;
}

Preprocessor::Lines Preprocessor::takeBlock(Lines &following, llvm::StringRef kind,
                                            bool stopsAtBranch) {
  size_t inner = 0;
  for (auto [index, line] : llvm::enumerate(following)) {
    spend(1);
    llvm::StringRef keyword = Directive(line.text).keyword;
    bool isBranch = stopsAtBranch && (keyword == "else" || keyword == "elseif");
    bool isOpening = blockOpenedBy(keyword) == kind;
    // Older versions closed a procedure with `!endfunction`.
    bool isEnd =
        keyword.consume_front("end") &&
        (keyword.ltrim() == kind || (kind == "procedure" && keyword.ltrim() == "function"));
    if (inner == 0 && (isEnd || isBranch)) {
      Lines block = following.take_front(index);
      following = following.drop_front(index + 1);
      return block;
    }
    inner = inner + isOpening - isEnd;
  }
  fail(Code::Syntax, "this is never closed by " + quote("!end" + kind.str()));
}

bool Preprocessor::areDefined(llvm::StringRef condition) {
  auto isDefined = [&](llvm::StringRef text) {
    bool isNegated = takeSign(text, "!");
    llvm::StringRef name = takeName(text);
    if (!text.trim().empty())
      fail(Code::Syntax, "expected names joined by '&&' and '||', with no brackets");
    return (findVariable(name) || routines.contains(name)) != isNegated;
  };
  return llvm::any_of(llvm::split(condition, "||"), [&](llvm::StringRef term) {
    return llvm::all_of(llvm::split(term, "&&"), isDefined);
  });
}

void Preprocessor::runConditional(Directive directive, Lines &following) {
  auto holds = [&] {
    auto [keyword, rest] = directive;
    if (keyword == "ifdef" || keyword == "ifndef")
      return areDefined(rest) == (keyword == "ifdef");
    return keyword == "else" || isTrue(evaluate(rest));
  };
  for (bool isDecided = false; !directive.keyword.starts_with("end");) {
    Lines branch = takeBlock(following, "if", /*stopsAtBranch=*/true);
    if (!isDecided && holds()) {
      isDecided = true;
      run(branch);
    }
    // The line that ended the branch.
    directive = Directive(branch.end()->text);
    here = branch.end()->loc;
  }
}

void Preprocessor::runLoop(Directive directive, Lines body) {
  llvm::StringRef rest = directive.rest;
  if (directive.keyword == "while") {
    for (; !hasReturned() && isTrue(evaluate(rest)); spend(std::max(rest.size(), leastLineCost)))
      run(body);
    return;
  }
  llvm::StringRef name = takeName(rest);
  expect(rest, "in");
  Value items = evaluate(rest);
  // This is what a function that Parley lacks gives, with a warning.
  if (items == "")
    return;
  if (!items.getAsArray())
    fail(Code::TypeMismatch, "'!foreach' needs an array");
  for (Value &item : *items.getAsArray()) {
    (calls.empty() ? globals : calls.back().locals).insert_or_assign(name, std::move(item));
    run(body);
  }
}

void Preprocessor::assign(Directive directive, Lines &following) {
  auto [scope, rest] = directive;
  llvm::StringRef name = takeName(rest);
  bool isDefault = takeSign(rest, "?");
  expect(rest, "=");
  // JSON data goes on until its brackets are closed.
  std::string text = rest.ltrim().str();
  auto countOpen = [](llvm::StringRef part) {
    return ssize_t(part.count('{') + part.count('[') - part.count('}') - part.count(']'));
  };
  if (text.starts_with('{') || text.starts_with('['))
    for (ssize_t open = countOpen(text); open > 0 && !following.empty();) {
      open += countOpen(following.front().text);
      text += following.consume_front().text;
    }
  if (isDefault && findVariable(name))
    return;

  Value value = evaluate(text);
  bool isGlobal =
      calls.empty() || scope == "global" ||
      (scope != "local" && !calls.back().locals.contains(name) && globals.contains(name));
  (isGlobal ? globals : calls.back().locals).insert_or_assign(name, std::move(value));
}

Expansion Preprocessor::expandFile() {
  run(texts.emplace_back(splitLines(importer.source, importer.source.text, importer)));
  return std::move(expansion);
}

std::optional<Expansion> preprocess(Importer &importer) {
  try {
    Expansion expansion = Preprocessor(importer).expandFile();
    return importer.failed() ? std::nullopt : std::optional(std::move(expansion));
  } catch (const Preprocessor::Failure &) {
    return std::nullopt;
  }
}

} // namespace parley::plantuml
