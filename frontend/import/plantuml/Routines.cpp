// Macros, procedures and functions.

#include "frontend/import/plantuml/Preprocessor.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {
namespace {

/// Takes text up to a comma or a closing bracket that is outside quotes and brackets.
llvm::StringRef takeRawArgument(llvm::StringRef &text) {
  size_t open = 0;
  bool isQuoted = false;
  llvm::StringRef raw = text.take_until([&](char c) {
    isQuoted ^= c == '"';
    if (isQuoted)
      return false;
    bool isEnd = open == 0 && (c == ',' || c == ')');
    open = open + (c == '(') - (c == ')');
    return isEnd;
  });
  text = text.drop_front(raw.size());
  raw = raw.trim();
  bool hasQuotes = raw.size() > 1 && raw.front() == '"' && raw.find('"', 1) == raw.size() - 1;
  return hasQuotes ? raw.drop_front().drop_back() : raw;
}

/// Takes the `$name =` of a keyword argument, if there is one.
llvm::StringRef takeArgumentName(llvm::StringRef &text) {
  llvm::StringRef rest = text.ltrim();
  llvm::StringRef name = takeName(rest);
  rest = rest.ltrim();
  if (!name.starts_with("$") || !rest.consume_front("=") || rest.starts_with("="))
    return {};
  text = rest;
  return name;
}

} // namespace

std::vector<Preprocessor::Routine::Parameter> Preprocessor::takeParameters(llvm::StringRef &text) {
  std::vector<Routine::Parameter> parameters;
  if (!text.consume_front("("))
    return parameters;
  for (bool hasMore = !text.ltrim().starts_with(")"); hasMore; hasMore = takeSign(text, ",")) {
    Routine::Parameter &parameter = parameters.emplace_back();
    text = text.ltrim();
    parameter.name = takeName(text);
    if (takeSign(text, "="))
      parameter.fallback = takeExpression(text);
  }
  expect(text, ")");
  return parameters;
}

void Preprocessor::define(Directive directive, Lines &following) {
  auto [keyword, rest] = directive;
  Routine routine = {.isMacro = keyword.starts_with("define")};
  routine.isUnquoted = routine.isMacro;
  for (; keyword == "unquoted" || keyword == "final"; rest = rest.ltrim()) {
    routine.isUnquoted |= keyword == "unquoted";
    keyword = takeName(rest);
  }
  llvm::StringRef name = takeName(rest);
  if (name.empty())
    fail(Code::Syntax, "expected the name that this defines");
  if (keyword == "define" && !rest.starts_with("(")) {
    globals.insert_or_assign(name, substitute(rest.ltrim()));
    return;
  }

  rest = rest.ltrim();
  routine.parameters = takeParameters(rest);
  rest = rest.ltrim();
  if (keyword == "define" || (keyword == "function" && !rest.empty())) {
    std::string line = (keyword == "function" && !rest.starts_with("!") ? "!" : "") + rest.str();
    routine.body = texts.emplace_back(1, Line{line, here});
  } else {
    routine.body = takeBlock(following, keyword);
  }
  const Routine &stored = definitions.emplace_back(std::move(routine));
  routines[name][stored.parameters.size()] = &stored;
}

std::vector<Preprocessor::Argument> Preprocessor::takeArguments(llvm::StringRef &text,
                                                                bool isUnquoted) {
  std::vector<Argument> arguments;
  for (bool hasMore = !text.ltrim().starts_with(")"); hasMore; hasMore = takeSign(text, ",")) {
    llvm::StringRef name = takeArgumentName(text);
    arguments.push_back(
        {name, isUnquoted ? Value(substitute(takeRawArgument(text))) : takeExpression(text)});
  }
  expect(text, ")");
  return arguments;
}

Value Preprocessor::takeCall(llvm::StringRef name, llvm::StringRef &text) {
  auto overloads = routines.find(name);
  bool isUnquoted = overloads != routines.end() && overloads->second.begin()->second->isUnquoted;
  Value result = nullptr;
  nest([&] { result = call(name, takeArguments(text, isUnquoted)); });
  return result;
}

Value Preprocessor::call(llvm::StringRef name, std::vector<Argument> arguments) {
  spend(leastLineCost);
  auto overloads = routines.find(name);
  if (overloads == routines.end())
    return callBuiltin(name, std::move(arguments));
  auto fitting = overloads->second.lower_bound(arguments.size());
  if (fitting == overloads->second.end())
    fail(Code::Arguments, "too many arguments for " + quote(name));
  const Routine &routine = *fitting->second;

  Call frame = {.isMacro = routine.isMacro};
  for (auto [argument, parameter] : llvm::zip(arguments, routine.parameters))
    frame.locals.insert_or_assign(argument.name.empty() ? parameter.name : argument.name,
                                  std::move(argument.value));
  for (const auto &[parameter, fallback] : routine.parameters) {
    if (!fallback && !frame.locals.contains(parameter))
      fail(Code::Arguments, quote(name) + " needs an argument for " + quote(parameter));
    if (fallback && frame.locals.try_emplace(parameter, *fallback).second)
      spend(toText(*fallback).size() + 1);
  }
  calls.push_back(std::move(frame));
  run(routine.body);
  Call done = std::move(calls.back());
  calls.pop_back();
  spend(done.output.size());
  return done.result ? std::move(*done.result) : Value(std::move(done.output));
}

std::string Preprocessor::substitute(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    if (!calls.empty() && calls.back().isMacro && text.consume_front("##"))
      continue;
    llvm::StringRef name = takeName(text);
    if (name.empty()) {
      // The `n` of a line break does not begin a word.
      size_t length = text.starts_with("\\n") ? 2 : 1;
      result += text.take_front(length);
      text = text.drop_front(length);
      continue;
    }
    auto overloads = routines.find(name);
    bool isRoutine = overloads != routines.end();
    if ((isRoutine || isBuiltin(name)) && text.consume_front("("))
      result += toText(takeCall(name, text));
    else if (const Value *variable = findVariable(name))
      result += toText(takeSelection(*variable, text));
    else if (isRoutine && overloads->second.contains(0) && overloads->second[0]->isMacro)
      result += toText(call(name, {}));
    else
      result += name;
  }
  return result;
}

} // namespace parley::plantuml
