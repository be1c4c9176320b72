#include "frontend/lsp/features/Declaration.h"

#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

/// What stands between the commas, in the brackets that `words` begin with.
std::vector<Words> splitArguments(Words words) {
  std::vector<Words> arguments;
  size_t first = 1;
  int depth = 0;
  for (auto [at, word] : llvm::enumerate(words)) {
    depth += llvm::is_contained({"(", "["}, word.text) - llvm::is_contained({")", "]"}, word.text);
    bool isEnd = depth == 0 || word.text == ";";
    if (at > first && (isEnd || (depth == 1 && word.text == ","))) {
      arguments.push_back(words.slice(first, at - first));
      first = at + 1;
    }
    if (isEnd)
      break;
  }
  return arguments;
}

bool isCondition(Words argument) {
  return llvm::any_of(argument, [](const Word &word) {
    return llvm::is_contained(
        {"true", "false", "not", "and", "or", "==", "!=", "<", "<=", ">", ">="}, word.text);
  });
}

/// The values that the uses give to one field, or to the index of a family.
class Domain {
public:
  explicit Domain(const Index &index) : index(index) {}

  void admit(Words argument) {
    if (isCondition(argument)) {
      type = "bool";
    } else if (argument.size() > 1 && argument[0].text == "-") {
      low = std::min(low, -numberAt(argument[1].loc).value_or(0));
    } else if (std::optional<int64_t> number = numberAt(argument[0].loc)) {
      low = std::min(low, *number);
      high = std::max(high, *number);
    } else if (const Declared *symbol = symbolAt(argument[0].loc)) {
      admit(*symbol);
    }
  }

  std::string spellType() const {
    return type.empty() ? std::to_string(low) + ".." + std::to_string(high) : type;
  }
  int64_t size() const { return high + 1; }

private:
  void admit(const Declared &symbol) {
    if (symbol.sort == Sort::Member)
      type = spellName(index.symbols.all[*symbol.parent].name.text);
    if (!symbol.type)
      return;
    const syntax::TypeExpr &written = *symbol.type;
    if (written.kind != syntax::TypeExpr::Kind::Range) {
      type = written.kind == syntax::TypeExpr::Kind::Bool ? "bool" : spellName(written.name.text);
      // A family stands for its indexes.
      high = std::max(high, numberAt(written.name.loc).value_or(0) - 1);
      return;
    }
    if (!written.length)
      type = index.sources().text(written.loc);
    high = std::max(high, numberAt(written.bounds.back().loc).value_or(0));
  }

  const Declared *symbolAt(Loc loc) const {
    const Occurrence *name = loc ? index.at(loc.begin) : nullptr;
    return name && name->loc.begin == loc.begin && !name->targets.empty() ? name->targets.front()
                                                                          : nullptr;
  }

  /// A literal, the value of a constant, or the size of a family.
  std::optional<int64_t> numberAt(Loc loc) const {
    const Declared *symbol = symbolAt(loc);
    auto value = symbol ? index.values.find(symbol->name.loc) : index.values.end();
    llvm::StringRef text = loc ? index.sources().text(loc) : "";
    int32_t number = 0;
    if (!llvm::to_integer(value == index.values.end() ? text : value->second, number, 10))
      return std::nullopt;
    return number;
  }

  const Index &index;
  /// As some use has it. Without one, the type is the range.
  std::string type;
  int64_t low = 0;
  int64_t high = 1;
};

std::string spellFields(llvm::ArrayRef<Domain> domains) {
  std::vector<std::string> fields;
  for (const Domain &domain : domains)
    fields.push_back("field" + std::to_string(fields.size() + 1) + ": " + domain.spellType());
  return "(" + llvm::join(fields, ", ") + ")";
}

} // namespace

std::string guessDeclaration(const Index &index, Sort sort, Words words,
                             llvm::ArrayRef<size_t> uses) {
  bool isSignal = sort == Sort::Message || sort == Sort::Action;
  bool isShared = false;
  std::vector<Domain> domains;
  for (size_t use : uses) {
    isShared |= sort == Sort::Lock && use > 0 && words[use - 1].text == "shared";
    Words after = words.drop_front(use + 1);
    if (sort == Sort::Symbol || after.empty() || after[0].text != (isSignal ? "(" : "["))
      continue;
    for (auto [place, argument] : llvm::enumerate(splitArguments(after))) {
      if (place == domains.size())
        domains.emplace_back(index);
      domains[place].admit(argument);
    }
  }
  std::string text = (lookOf(sort).noun + " " + words[uses.front()].text).str();
  if (!domains.empty())
    text += isSignal ? spellFields(domains) : "[" + std::to_string(domains.front().size()) + "]";
  return (isShared ? "rw " : "") + text + ";";
}

} // namespace parley::lsp
