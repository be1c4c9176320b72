// The preprocessor's expressions, which are evaluated as they are read.

#include "frontend/import/plantuml/Preprocessor.h"
#include "ir/support/JsonDepth.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {
namespace {

struct BinaryOperator {
  llvm::StringLiteral sign;
  int precedence;
};

/// A sign comes before those that it begins with.
constexpr BinaryOperator binaryOperators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3},
                                              {"<=", 4}, {">=", 4}, {"<", 4},  {">", 4},
                                              {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6}};

/// PlantUML has no truth values but 0 and 1, and its integers are Java's, which wrap around.
Value toNumber(int64_t number) { return int32_t(number); }

} // namespace

std::string toText(const Value &value) {
  if (std::optional<llvm::StringRef> text = value.getAsString())
    return text->str();
  std::string text;
  llvm::raw_string_ostream(text) << value;
  return text;
}

bool isTrue(const Value &value) {
  if (std::optional<llvm::StringRef> text = value.getAsString())
    return !text->empty();
  return value.getAsInteger() != 0 && value.getAsBoolean() != false;
}

llvm::StringRef takeName(llvm::StringRef &text) {
  size_t sigil = text.starts_with("$") || text.starts_with("%") ? 1 : 0;
  auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); };
  size_t letters = text.drop_front(sigil).take_while(isLetter).size();
  llvm::StringRef name = text.take_front(letters == 0 ? 0 : sigil + letters);
  text = text.drop_front(name.size());
  return name;
}

bool takeSign(llvm::StringRef &text, llvm::StringRef sign) {
  text = text.ltrim();
  return text.consume_front(sign);
}

void Preprocessor::expect(llvm::StringRef &text, llvm::StringRef sign) {
  if (!takeSign(text, sign))
    fail(Code::Syntax, "expected " + quote(sign) + ", but found " +
                           (text.empty() ? "the end of the line" : quote(text)));
}

Value *Preprocessor::findVariable(llvm::StringRef name) {
  if (!calls.empty())
    if (auto local = calls.back().locals.find(name); local != calls.back().locals.end())
      return &local->second;
  auto global = globals.find(name);
  return global == globals.end() ? nullptr : &global->second;
}

Value Preprocessor::takeSelection(const Value &whole, llvm::StringRef &text) {
  // A copy, as a call in an index may assign to the variable.
  Value value = whole;
  spend(toText(value).size());
  while (value.getAsObject() || value.getAsArray()) {
    Value key = nullptr;
    if (text.consume_front("[")) {
      key = takeExpression(text);
      expect(text, "]");
    } else if (text.size() > 1 && text[0] == '.' && llvm::isAlpha(text[1])) {
      text = text.drop_front();
      key = takeName(text).str();
    } else {
      break;
    }
    Value *member = value.getAsObject() ? value.getAsObject()->get(toText(key)) : nullptr;
    if (size_t index = 0; value.getAsArray() && llvm::to_integer(toText(key), index) &&
                          index < value.getAsArray()->size())
      member = &(*value.getAsArray())[index];
    Value selected = member ? std::move(*member) : Value("");
    value = std::move(selected);
  }
  return value;
}

Value Preprocessor::takeOperand(llvm::StringRef &text) {
  text = text.ltrim();
  if (text.consume_front("(")) {
    Value inner = takeExpression(text);
    expect(text, ")");
    return inner;
  }
  if (text.starts_with("\"") || text.starts_with("'")) {
    llvm::StringRef mark = text.take_front();
    llvm::StringRef content = text.drop_front().split(mark).first;
    text = text.drop_front(content.size() + 1);
    expect(text, mark);
    return content.str();
  }
  bool isNegative = text.consume_front("-");
  llvm::StringRef word = text.substr(0, text.find_first_of(" \t()[],\"'+-*/<>=!&|"));
  llvm::StringRef name = takeName(text);
  // Such as `#FFF` and `0.5`, which are text without quotes.
  if (name.size() < word.size() && !findVariable(name)) {
    text = text.drop_front(word.size() - name.size());
    name = word;
  }
  if (name.empty())
    fail(Code::Syntax, "expected a value");
  Value value = name.str();
  if (int32_t number = 0; llvm::to_integer(name, number, 10))
    value = number;
  else if (text.consume_front("("))
    value = takeCall(name, text);
  else if (const Value *variable = findVariable(name))
    value = takeSelection(*variable, text);
  return isNegative ? apply("-", 0, value) : std::move(value);
}

Value Preprocessor::apply(llvm::StringRef sign, const Value &left, const Value &right) {
  if (sign == "&&" || sign == "||")
    return toNumber(sign == "&&" ? isTrue(left) && isTrue(right) : isTrue(left) || isTrue(right));
  bool areNumbers = left.getAsInteger() && right.getAsInteger();
  int64_t first = int32_t(left.getAsInteger().value_or(0));
  int64_t second = int32_t(right.getAsInteger().value_or(0));
  if (sign.find_first_of("=<>") != llvm::StringRef::npos) {
    int64_t order = areNumbers ? first - second : toText(left).compare(toText(right));
    bool isMet = sign.contains(order < 0 ? '<' : order > 0 ? '>' : '=');
    return toNumber(sign == "!=" ? order != 0 : isMet);
  }
  if (!areNumbers) {
    // As in PlantUML, any arithmetic on text joins it.
    std::string joined = toText(left) + (sign == "+" ? "" : sign.str()) + toText(right);
    spend(joined.size());
    return joined;
  }
  if (sign == "+" || sign == "-")
    return toNumber(sign == "+" ? first + second : first - second);
  if (sign == "/" && second == 0)
    fail(Code::OutOfRange, "this divides by zero");
  return toNumber(sign == "*" ? first * second : first / second);
}

Value Preprocessor::takeExpression(llvm::StringRef &text, int leastPrecedence) {
  Value value = nullptr;
  nest([&] {
    value = takeOperand(text);
    while (true) {
      text = text.ltrim();
      const BinaryOperator *next = llvm::find_if(
          binaryOperators, [&](const BinaryOperator &each) { return text.starts_with(each.sign); });
      if (next == std::end(binaryOperators) || next->precedence < leastPrecedence)
        return;
      text = text.drop_front(next->sign.size());
      value = apply(next->sign, value, takeExpression(text, next->precedence + 1));
    }
  });
  return value;
}

Value Preprocessor::evaluate(llvm::StringRef text) {
  text = text.ltrim().rtrim(" \t;");
  if (text.starts_with("{") || text.starts_with("[")) {
    if (depthOfJson(text) > limits::nesting)
      importer.refuse(here, syntax::describeNesting());
    llvm::Expected<Value> data = llvm::json::parse(text);
    if (!data)
      fail(Code::Syntax, "this is not JSON: " + llvm::toString(data.takeError()));
    return std::move(*data);
  }
  Value value = takeExpression(text);
  if (!text.empty())
    fail(Code::Syntax, "did not expect " + quote(text) + " in this expression");
  return value;
}

} // namespace parley::plantuml
