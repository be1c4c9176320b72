// The built-in functions that depend on nothing but the diagram's text.

#include "frontend/import/plantuml/Preprocessor.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace parley::plantuml {
namespace {

/// A call's arguments, of which any that is missing is empty.
struct Operands {
  std::vector<Value> values;

  std::string text(size_t index) const {
    return index < values.size() ? toText(values[index]) : "";
  }
  /// As code points, which is how positions are counted.
  std::wstring letters(size_t index) const {
    std::wstring wide;
    llvm::ConvertUTF8toWide(text(index), wide);
    return wide;
  }
  int32_t number(size_t index, int32_t otherwise = 0) const {
    llvm::to_integer(text(index), otherwise, 10);
    return otherwise;
  }
};

Value narrow(const std::wstring &letters) {
  std::string text;
  llvm::convertWideToUTF8(letters, text);
  return text;
}

Value takeSubstring(const Operands &in) {
  std::wstring letters = in.letters(0);
  return narrow(letters.substr(std::min<size_t>(in.number(1), letters.size()), in.number(2, -1)));
}

Value splitText(const Operands &in) {
  std::string whole = in.text(0);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(whole, words, in.text(1));
  llvm::json::Array parts;
  for (llvm::StringRef word : words)
    parts.push_back(word.str());
  return parts;
}

Value countMembers(const Operands &in) {
  if (!in.values.empty() && in.values[0].getAsArray())
    return in.values[0].getAsArray()->size();
  if (!in.values.empty() && in.values[0].getAsObject())
    return in.values[0].getAsObject()->size();
  return in.letters(0).size();
}

Value breakLine(const Operands &) { return "\\n"; }

Value takeRemainder(const Operands &in) {
  int64_t divisor = in.number(1);
  return divisor == 0 ? 0 : in.number(0) % divisor;
}

Value readHexadecimal(const Operands &in) {
  int32_t number = 0;
  llvm::to_integer(in.text(0), number, 16);
  return number;
}

using In = const Operands &;
constexpr std::pair<llvm::StringLiteral, Value (*)(In)> pureFunctions[] = {
    {"%true", [](In) { return Value(1); }},
    {"%false", [](In) { return Value(0); }},
    {"%not", [](In in) { return Value(int(in.values.empty() || !isTrue(in.values[0]))); }},
    {"%boolval", [](In in) { return Value(int(in.text(0) == "true" || in.text(0) == "1")); }},
    {"%intval", [](In in) { return Value(in.number(0)); }},
    {"%string", [](In in) { return Value(in.text(0)); }},
    {"%strlen", [](In in) { return Value(in.letters(0).size()); }},
    {"%strpos", [](In in) { return Value(int32_t(in.letters(0).find(in.letters(1)))); }},
    {"%upper", [](In in) { return Value(llvm::StringRef(in.text(0)).upper()); }},
    {"%lower", [](In in) { return Value(llvm::StringRef(in.text(0)).lower()); }},
    {"%chr", [](In in) { return narrow({wchar_t(std::max(in.number(0), 1))}); }},
    {"%percent", [](In) { return Value("%"); }},
    {"%dollar", [](In) { return Value("$"); }},
    {"%ord", [](In in) { return Value(int32_t(in.letters(0)[0])); }},
    {"%dec2hex", [](In in) { return Value(llvm::utohexstr(uint32_t(in.number(0)), true)); }},
    {"%hex2dec", readHexadecimal},
    {"%mod", takeRemainder},
    {"%tab", [](In) { return Value("\\t"); }},
    {"%backslash", [](In) { return Value("\\\\"); }},
    {"%substr", takeSubstring},
    {"%splitstr", splitText},
    {"%size", countMembers},
    {"%n", breakLine},
    {"%newline", breakLine},
    // This one ends the line of the source, and not just that of the label.
    {"%breakline", [](In) { return Value("\n"); }}};

/// Their first argument is the name of a variable or a routine.
constexpr llvm::StringLiteral reflectiveFunctions[] = {"%variable_exists",    "%function_exists",
                                                       "%get_variable_value", "%set_variable_value",
                                                       "%invoke_procedure",   "%call_user_func"};

} // namespace

bool isBuiltin(llvm::StringRef name) {
  return name.starts_with("%") &&
         (llvm::is_contained(llvm::make_first_range(pureFunctions), name) ||
          llvm::is_contained(reflectiveFunctions, name));
}

Value Preprocessor::callBuiltin(llvm::StringRef name, std::vector<Argument> arguments) {
  if (!isBuiltin(name)) {
    if (!name.starts_with("%") && !expansion.lacksInclude)
      fail(Code::UnknownName, "there is no function " + quote(name));
    importer.approximate(here, "a function that Parley does not have is read as empty text");
    return "";
  }
  Operands operands;
  for (const Argument &argument : arguments)
    operands.values.push_back(argument.value);
  for (auto [known, function] : pureFunctions)
    if (known == name)
      return function(operands);

  std::string subject = operands.text(0);
  const Value *variable = findVariable(subject);
  llvm::StringRef nothing;
  if (name == "%variable_exists")
    return int(variable != nullptr);
  if (name == "%function_exists")
    return int(routines.contains(subject));
  if (name == "%get_variable_value")
    return variable ? takeSelection(*variable, nothing) : "";
  if (arguments.size() < (name == "%set_variable_value" ? 2 : 1))
    fail(Code::Arguments, "too few arguments for " + quote(name));
  arguments.erase(arguments.begin());
  Value result = "";
  if (name == "%set_variable_value")
    globals.insert_or_assign(subject, std::move(arguments.front().value));
  else
    nest([&] { result = call(subject, std::move(arguments)); });
  return result;
}

} // namespace parley::plantuml
