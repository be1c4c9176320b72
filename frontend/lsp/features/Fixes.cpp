// Quick fixes. They are read from the wording of the diagnostics, which test/lsp pins down.

#include "frontend/lsp/features/Features.h"
#include "frontend/lsp/index/Words.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

/// What stands between `before` and `after` in a message, if both do.
std::optional<llvm::StringRef> between(llvm::StringRef text, llvm::StringRef before,
                                       llvm::StringRef after) {
  llvm::StringRef rest = text.rsplit(before).second;
  return rest.contains(after) ? std::optional(rest.rsplit(after).first) : std::nullopt;
}

/// The keyword that declares what the message calls unknown.
std::optional<Sort> sortOfUnknown(llvm::StringRef message) {
  if (message.consume_front("unknown "))
    for (Sort sort :
         {Sort::Process, Sort::Message, Sort::Action, Sort::Lock, Sort::Resource, Sort::Symbol})
      if (message.split(' ').first == lookOf(sort).noun)
        return sort;
  return std::nullopt;
}

class Fixer {
public:
  Fixer(const Request &request, const Finding &finding, json::Array &actions)
      : index(request.index), file(request.file()), finding(finding), actions(actions),
        message(llvm::StringRef(finding.message).split('\n').first),
        loc{request.addressOf(finding.range.start), request.addressOf(finding.range.end)} {}

  void run() {
    // The text at an import is not what an error in the imported file is about.
    if (!message.starts_with("in ")) {
      respell();
      mendPunctuation();
      declare();
    }
    if (finding.canBeAllowed)
      allow();
  }

private:
  llvm::StringRef written() const { return index.sources().text(loc); }
  llvm::StringRef lineEnding() const {
    return llvm::StringRef(file.text).split('\n').first.ends_with("\r") ? "\r\n" : "\n";
  }

  void offer(const llvm::Twine &title, Loc replaced, const llvm::Twine &text, bool isPreferred) {
    json::Object changes;
    changes[index.places.uriOf(file)] =
        json::Array{TextEdit{index.places.rangeOf(replaced), text.str()}};
    actions.push_back(json::Object{{"title", title.str()},
                                   {"kind", "quickfix"},
                                   {"diagnostics", json::Array{toDiagnostic(finding)}},
                                   {"isPreferred", isPreferred},
                                   {"edit", json::Object{{"changes", std::move(changes)}}}});
  }
  /// `a&&b` must not become `aandb`.
  void replaceWith(llvm::StringRef text) {
    auto gapTo = [&](uint32_t neighbour) {
      bool isSign = llvm::isAlpha(text.front()) && !llvm::isAlpha(written().front());
      llvm::StringRef beside = llvm::StringRef(file.text).substr(neighbour - file.base, 1);
      return finding.code == "syntax" && isSign && !beside.trim().empty() ? " " : "";
    };
    offer("Change to " + quote(text), loc, gapTo(loc.begin - 1) + text + gapTo(loc.end), true);
  }

  void respell() {
    if (loc.begin == loc.end)
      return;
    if (std::optional<llvm::StringRef> meant = between(message, "; did you mean '", "'?")) {
      bool isName = finding.code == "unknown-name" && !message.starts_with("unknown diagnostic");
      replaceWith(isName ? spellName(*meant) : meant->str());
    } else if (message.contains("is a reserved word")) {
      replaceWith(spellName(written()));
    } else if (llvm::StringRef rest = message; rest.consume_front("write '")) {
      replaceWith(rest.split('\'').first);
    }
  }

  void mendPunctuation() {
    if (loc.begin == loc.end && message.starts_with("expected ';'"))
      offer("Insert ';'", loc, ";", true);
  }

  /// A type that the argument fits, as far as one word tells.
  std::string typeFor(const Word &argument) const {
    if (argument.text == "true" || argument.text == "false")
      return "bool";
    if (int32_t value = 0; llvm::to_integer(argument.text, value, 10))
      return "0.." + std::to_string(std::max(value, 1));
    const Occurrence *name = index.at(argument.loc.begin);
    const Declared *symbol = name && !name->targets.empty() ? name->targets.front() : nullptr;
    if (symbol && symbol->sort == Sort::Member)
      return spellName(index.symbols.all[*symbol->parent].name.text);
    return symbol && symbol->type ? index.sources().text(symbol->type->loc).str() : "0..1";
  }

  /// The fields or the size that the words after the name call for.
  std::string suffixFor(Sort sort, llvm::ArrayRef<Word> after) const {
    bool isSignal = sort == Sort::Message || sort == Sort::Action;
    if (after.size() < 2 || sort == Sort::Symbol || after[0].text != (isSignal ? "(" : "["))
      return "";
    if (int32_t member = 0; !isSignal)
      return "[" +
             std::to_string(llvm::to_integer(after[1].text, member, 10)
                                ? std::max<int64_t>(member, 1) + 1
                                : 2) +
             "]";
    std::vector<std::string> fields;
    int depth = 0;
    for (auto [word, next] : llvm::zip(after, after.drop_front())) {
      depth += (word.text == "(") - (word.text == ")");
      if (depth == 0 || next.text == ";")
        break;
      if (depth == 1 && next.text != ")" && (word.text == "(" || word.text == ","))
        fields.push_back("field" + std::to_string(fields.size() + 1) + ": " + typeFor(next));
    }
    return fields.empty() ? "" : "(" + llvm::join(fields, ", ") + ")";
  }

  /// The end of the last declaration of that sort, or else of any in the vocabulary.
  std::optional<uint32_t> endOfVocabulary(Sort sort) const {
    std::optional<uint32_t> ofSort;
    std::optional<uint32_t> ofAny;
    for (const Declared &symbol : index.symbols.all) {
      if (symbol.parent || !index.isInFile(symbol.whole) || symbol.sort == Sort::Broken)
        continue;
      if (symbol.sort == sort)
        ofSort = symbol.whole.end;
      if (symbol.sort <= Sort::Symbol)
        ofAny = symbol.whole.end;
    }
    return ofSort ? ofSort : ofAny;
  }

  void declare() {
    std::optional<Sort> sort = sortOfUnknown(message);
    if (!sort)
      return;
    std::vector<Word> words = wordsOf(file);
    auto wordsFrom = [&](uint32_t address) {
      return llvm::ArrayRef(words).drop_while(
          [&](const Word &word) { return word.loc.begin < address; });
    };
    std::string declaration =
        (lookOf(*sort).noun + " " + written() + suffixFor(*sort, wordsFrom(loc.end)) + ";").str();
    std::string title = "Declare " + quote(declaration);
    std::optional<uint32_t> end = endOfVocabulary(*sort);
    if (!end)
      return offer(title, file.loc(0, 0), declaration + lineEnding(), false);

    llvm::ArrayRef<Word> next = wordsFrom(*end);
    uint32_t place = !next.empty() && next[0].text == ";" ? next[0].loc.end : *end;
    // A comment at the end of the line stays with what it is about.
    llvm::StringRef rest = llvm::StringRef(file.text).drop_front(place - file.base);
    if (rest.ltrim(" \t").starts_with("//"))
      place += std::min(rest.find_first_of("\r\n"), rest.size());
    offer(title, {place, place}, lineEnding() + declaration, false);
  }

  void allow() {
    Loc innermost;
    for (Loc item : index.symbols.items)
      if (item.contains(loc) && item.begin > innermost.begin)
        innermost = item;
    if (!innermost)
      return;
    TextPosition position = index.sources().position(innermost);
    llvm::StringRef before = position.lineText.take_front(position.lineOffset);
    std::string attribute = "@allow(" + finding.code + ")";
    std::string gap = before.trim().empty() ? (lineEnding() + before).str() : " ";
    offer("Add " + quote(attribute), {innermost.begin, innermost.begin}, attribute + gap, false);
  }

  const Index &index;
  const SourceFile &file;
  const Finding &finding;
  json::Array &actions;
  /// Without its notes.
  llvm::StringRef message;
  Loc loc;
};

} // namespace

json::Value listFixes(const Request &request) {
  json::Array actions;
  auto range = field<Range>(request.params, "range");
  auto only = optionalField<std::vector<std::string>>(request.params, "context.only");
  if (only && !llvm::is_contained(*only, "quickfix"))
    return actions;
  // Whole lines, as it is hard to put the cursor on a missing semicolon.
  for (const Finding &finding : request.findings.diagnostics)
    if (finding.range.start.line <= range.end.line && range.start.line <= finding.range.end.line)
      Fixer(request, finding, actions).run();
  return actions;
}

} // namespace parley::lsp
