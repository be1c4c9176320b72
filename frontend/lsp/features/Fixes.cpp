// Quick fixes: what a diagnostic itself suggests, a missing declaration, and `@allow`.

#include "frontend/lsp/Limits.h"
#include "frontend/lsp/features/Declaration.h"
#include "frontend/lsp/features/Features.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

/// The sort that the keyword declares, if that takes no more than a name and its fields or size.
std::optional<Sort> sortDeclaredBy(llvm::StringRef keyword) {
  for (Sort sort :
       {Sort::Process, Sort::Message, Sort::Action, Sort::Lock, Sort::Resource, Sort::Symbol})
    if (keyword == lookOf(sort).noun)
      return sort;
  return std::nullopt;
}

size_t firstWordFrom(Words words, uint32_t address) {
  return llvm::partition_point(words, [&](const Word &word) { return word.loc.begin < address; }) -
         words.begin();
}

/// Each error as its code and the text that it is about, which an edit elsewhere does not change.
std::set<std::pair<Code, std::string>> listErrors(const Files &files, const std::string &path) {
  Compilation compilation;
  files.lendTo(compilation);
  compilation.loadFile(path);
  std::set<std::pair<Code, std::string>> errors;
  for (const Diagnostic &diagnostic : compilation.diagnostics.take())
    if (diagnostic.isError() && diagnostic.loc)
      errors.emplace(diagnostic.code, compilation.sources.text(diagnostic.loc));
  return errors;
}

class Fixer {
public:
  Fixer(const Request &request, const Finding &finding, json::Array &actions)
      : request(request), index(request.index), file(request.file()), finding(finding),
        actions(actions), loc(locOf(finding)) {}

  /// `declared` has the names for which a declaration has been tried.
  void run(std::set<std::pair<Sort, llvm::StringRef>> &declared) {
    if (!finding.replacement.empty())
      replaceWith(finding.replacement);
    std::optional<Sort> sort = sortDeclaredBy(finding.missingKind);
    if (sort && declared.size() < limits::offeredDeclarations &&
        declared.emplace(*sort, written()).second)
      declare(*sort);
    if (finding.canBeAllowed)
      allow();
  }

private:
  Loc locOf(const Finding &any) const {
    return {request.addressOf(any.range.start), request.addressOf(any.range.end)};
  }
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

  void replaceWith(llvm::StringRef text) {
    if (written().empty())
      return offer("Insert " + quote(text), loc, text, true);
    // `a&&b` must not become `aandb`.
    bool wasSign = llvm::isAlpha(text.front()) && llvm::isPunct(written().front()) &&
                   infoOf(Code::Syntax).name == finding.code;
    auto gapTo = [&](uint32_t neighbour) {
      llvm::StringRef beside = llvm::StringRef(file.text).substr(neighbour - file.base, 1);
      return wasSign && !beside.trim().empty() ? " " : "";
    };
    offer("Change to " + quote(text), loc, gapTo(loc.begin - 1) + text + gapTo(loc.end), true);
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

  /// The indexes of the words that are reported as this unknown name.
  std::vector<size_t> findUses(Words words) const {
    std::vector<size_t> uses;
    for (const Finding &other : request.findings.diagnostics)
      if (other.missingKind == finding.missingKind &&
          index.sources().text(locOf(other)) == written())
        if (size_t use = firstWordFrom(words, locOf(other).begin); use < words.size())
          uses.push_back(use);
    return uses;
  }

  /// After the semicolon at `end`, and after a comment on the rest of its line.
  uint32_t placeAfter(uint32_t end, Words words) const {
    Words next = words.drop_front(firstWordFrom(words, end));
    uint32_t place = !next.empty() && next[0].text == ";" ? next[0].loc.end : end;
    llvm::StringRef rest = llvm::StringRef(file.text).drop_front(place - file.base);
    if (rest.ltrim(" \t").starts_with("//"))
      place += std::min(rest.find_first_of("\r\n"), rest.size());
    return place;
  }

  bool bringsNoError(uint32_t place, const std::string &insertion) const {
    Files changed = request.files;
    changed.buffers[index.path].text = std::string(file.text).insert(place - file.base, insertion);
    return std::ranges::includes(listErrors(request.files, index.path),
                                 listErrors(changed, index.path));
  }

  void declare(Sort sort) {
    std::vector<Word> words = wordsOf(file);
    std::vector<size_t> uses = findUses(words);
    if (uses.empty())
      return;
    std::string declaration = guessDeclaration(index, sort, words, uses);
    std::optional<uint32_t> end = endOfVocabulary(sort);
    uint32_t place = end ? placeAfter(*end, words) : file.base;
    std::string insertion = (end ? lineEnding() + declaration : declaration + lineEnding()).str();
    if (bringsNoError(place, insertion))
      offer("Declare " + quote(declaration), {place, place}, insertion, false);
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

  const Request &request;
  const Index &index;
  const SourceFile &file;
  const Finding &finding;
  json::Array &actions;
  Loc loc;
};

} // namespace

json::Value listFixes(const Request &request) {
  json::Array actions;
  auto range = field<Range>(request.params, "range");
  auto only = optionalField<std::vector<std::string>>(request.params, "context.only");
  if (only && !llvm::is_contained(*only, "quickfix"))
    return actions;
  std::set<std::pair<Sort, llvm::StringRef>> declared;
  // Whole lines, as it is hard to put the cursor on a missing semicolon.
  for (const Finding &finding : request.findings.diagnostics)
    if (finding.range.start.line <= range.end.line && range.start.line <= finding.range.end.line)
      Fixer(request, finding, actions).run(declared);
  return actions;
}

} // namespace parley::lsp
