#include "ir/print/Print.h"

#include "ir/checks/Operation.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/SignalName.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

/// Leaves room for a separator and the end of the declaration.
constexpr size_t lineWidth = 96;

llvm::StringRef keywordOf(const Family &family) {
  static constexpr llvm::StringLiteral locks[] = {"lock", "reentrant lock", "rw lock"};
  if (family.sort == Family::Sort::Lock)
    return locks[size_t(family.lockKind)];
  return family.sort == Family::Sort::Process ? "process" : "resource";
}

/// Prints names as `keyword a, b, c;`, starting anew when the keyword changes or a line is full.
class DeclarationList {
public:
  explicit DeclarationList(llvm::raw_ostream &out) : out(out) {}

  void add(llvm::StringRef newKeyword, llvm::StringRef item) {
    if (newKeyword != keyword || line.size() + item.size() > lineWidth)
      flush();
    keyword = newKeyword;
    line += (line.empty() ? keyword + " " : ", ") + item.str();
  }

  void flush() {
    if (!line.empty())
      out << line << ";\n";
    line.clear();
  }

private:
  llvm::raw_ostream &out;
  std::string keyword;
  std::string line;
};

std::string declarationOf(const Signal &signal, const Vocabulary &vocabulary) {
  std::vector<std::string> fields;
  fields.reserve(signal.fields.size());
  for (const Field &field : signal.fields)
    fields.push_back(spellName(field.name) + ": " + vocabulary.spell(field.type));
  return spellSignalName(signal.name) +
         (fields.empty() ? "" : "(" + llvm::join(fields, ", ") + ")");
}

/// `@allow(a, b)` and a new line, or nothing.
std::string spellAllow(CodeSet codes) {
  if (codes.none())
    return "";
  llvm::SmallVector<llvm::StringRef> names;
  for (const CodeInfo &info : allCodes())
    if (codes.test(size_t(info.code)))
      names.push_back(info.name);
  return "@allow(" + llvm::join(names, ", ") + ")\n";
}

void printEnum(const Enum &enumeration, llvm::raw_ostream &out) {
  std::string members =
      llvm::join(llvm::to_vector(llvm::map_range(enumeration.members, spellName)), ", ");
  std::string head = "enum " + spellName(enumeration.name) + " {";
  if (head.size() + members.size() < lineWidth) {
    out << head << " " << members << " }\n";
    return;
  }
  out << head << "\n";
  llvm::interleave(
      enumeration.members, out, [&](llvm::StringRef member) { out << "  " << spellName(member); },
      ",\n");
  out << "\n}\n";
}

/// `Finish(yes)` becomes `Finish_yes`, so that it reads as a name and not as a call.
std::string hintFor(const Object &object) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(object.name, words, "()[],:<>=*+?|./` ");
  bool isCall = llvm::StringRef(object.name).find_first_of("([:") != llvm::StringRef::npos;
  if (!isCall)
    return object.name;
  return words.empty() || words.size() > 4 ? spell(object.kind).str() : llvm::join(words, "_");
}

} // namespace

void printVocabulary(const Module &module, llvm::raw_ostream &out,
                     llvm::function_ref<bool(llvm::StringRef)> isNeeded) {
  const Vocabulary &vocabulary = module.vocabulary;
  auto picks = [&](llvm::StringRef name) { return !isNeeded || isNeeded(name); };
  auto isPicked = [&](const auto &declared) { return picks(declared.name); };
  Store<EnumId, bool> isFieldType(vocabulary.enums.size());
  for (const Signal &signal : llvm::make_filter_range(vocabulary.signals, isPicked))
    for (const Field &field : signal.fields)
      if (field.type.enumeration)
        isFieldType[field.type.enumeration] = true;

  Allowances allowances(module.allowances);
  auto allowAt = [&](Loc loc) { return spellAllow(allowances.at(loc)); };
  if (vocabulary.channelModel == ChannelModel::PerMessage)
    out << "channels per_message;\n";
  for (EnumId id : vocabulary.enums.ids()) {
    const Enum &enumeration = vocabulary.enums[id];
    if (isFieldType[id] || isPicked(enumeration) || llvm::any_of(enumeration.members, picks))
      printEnum(enumeration, out << allowAt(enumeration.loc));
  }
  DeclarationList list(out);
  for (const Family &family : llvm::make_filter_range(vocabulary.families, isPicked)) {
    std::string size = family.indexed ? "[" + std::to_string(family.size) + "]" : "";
    list.add(allowAt(family.loc) + keywordOf(family).str(), spellName(family.name) + size);
  }
  for (const Signal &signal : llvm::make_filter_range(vocabulary.signals, isPicked))
    list.add(allowAt(signal.loc) + (signal.kind == Signal::Kind::Message ? "message" : "action"),
             declarationOf(signal, vocabulary));
  for (const Symbol &symbol : llvm::make_filter_range(vocabulary.symbols, isPicked))
    list.add(allowAt(symbol.loc) + "symbol", spellName(symbol.name));
  list.flush();
}

std::string NameSet::fresh(llvm::StringRef hint) {
  std::string name = hint.str();
  while (!lastSuffix.try_emplace(name, 1).second)
    name = (hint + "_" + llvm::Twine(++lastSuffix[hint])).str();
  return name;
}

Printer::Printer(const Module &module, llvm::raw_ostream &out)
    : module(module), vocabulary(module.vocabulary), allowances(module.allowances), out(out),
      taken({"start", "end"}) {
  for (const Enum &enumeration : vocabulary.enums) {
    taken.insert(enumeration.name);
    for (llvm::StringRef member : enumeration.members)
      taken.insert(member);
  }
  for (const Family &family : vocabulary.families)
    taken.insert(family.name);
  for (const Symbol &symbol : vocabulary.symbols)
    taken.insert(symbol.name);
}

std::string Printer::freshName(llvm::StringRef hint) { return spellName(taken.fresh(hint)); }

Printer::Allowing::Allowing(Printer &printer, CodeSet codes, unsigned indent)
    : printer(printer), outer(printer.allowed) {
  printer.allowed |= codes;
  if (printer.allowed != outer)
    printer.out.indent(indent) << spellAllow(codes & ~outer);
}

std::string Printer::declare(ObjectId id) {
  const Object &object = module[id];
  if (names.contains(id))
    return names[id];
  std::string derivation = object.body.index() == 0 ? spell(*object.derivation) : "";
  return declare(id, [&](llvm::StringRef name) {
    if (!derivation.empty())
      out << "let " << name << " = " << derivation << ";\n";
    visitBody(object, [&](const auto &body) { print(body, name, *this); });
  });
}

std::string Printer::declare(ObjectId id, llvm::function_ref<void(llvm::StringRef)> printBody) {
  std::string name = freshName(hintFor(module[id]));
  out << "\n";
  Allowing allowing(*this, module[id].loc, 0);
  printBody(name);
  return names[id] = name;
}

std::string Printer::spell(const Application &application) {
  auto spellArgument = llvm::makeVisitor(
      [&](ObjectId id) { return declare(id); }, [](int32_t bound) { return llvm::itostr(bound); },
      [&](ProcessId process) { return vocabulary.spell(process); });
  std::vector<std::string> arguments;
  for (const Argument &argument : application.arguments)
    arguments.push_back(std::visit(spellArgument, argument));
  return application.operation->name.str() + "(" + llvm::join(arguments, ", ") + ")";
}

void printModule(const Module &module, llvm::ArrayRef<ObjectId> objects,
                 llvm::ArrayRef<Assertion> assertions, llvm::raw_ostream &out) {
  printVocabulary(module, out);
  Printer printer(module, out);
  for (ObjectId id : objects)
    printer.declare(id);
  std::string lines;
  for (const Assertion &assertion : assertions) {
    lines += spellAllow(printer.allowances.at(assertion.loc));
    lines += (assertion.negated ? "assert not " : "assert ") + printer.spell(assertion.check);
    lines += assertion.within ? " within " + std::to_string(*assertion.within) + ";\n" : ";\n";
  }
  if (!lines.empty())
    out << "\n" << lines;
}

} // namespace parley
