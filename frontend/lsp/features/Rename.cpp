// Renaming. No rule here says which names clash: the edit is made on a copy of the files, and is
// given out only if every name then means what it meant before, and there is no new error.

#include "frontend/lsp/features/Features.h"

#include "frontend/lsp/index/Mentions.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::lsp {
namespace {

using elaborate::Unit;

[[noreturn]] void refuseRename(const llvm::Twine &reason) {
  throw RequestError(ErrorCode::RequestFailed, reason);
}

const Occurrence &chosenName(const Request &request) {
  const Occurrence *chosen = request.index.at(request.cursor());
  if (!chosen)
    refuseRename("there is no declared name here");
  auto isNamesake = [&](const Declared *target) { return target->name.text == chosen->name; };
  if (llvm::none_of(chosen->targets, isNamesake))
    refuseRename(quote(chosen->name) + " is not declared in any file");
  for (const Declared *target : llvm::make_filter_range(chosen->targets, isNamesake)) {
    const SourceFile &file = request.index.sources().fileOf(target->name.loc);
    if (!target->whole || request.index.places.uriOf(file).empty())
      refuseRename(quote(chosen->name) + " comes from " + quote(file.name) +
                   ", which cannot be changed from here");
  }
  return *chosen;
}

bool containsWord(llvm::StringRef text, llvm::StringRef word) {
  auto isWordAt = [&](size_t at) {
    return at < text.size() && (llvm::isAlnum(text[at]) || text[at] == '_');
  };
  for (size_t at = text.find(word); at != llvm::StringRef::npos; at = text.find(word, at + 1))
    if (!isWordAt(at - 1) && !isWordAt(at + word.size()))
      return true;
  return false;
}

/// Processes, messages and actions are shared with foreign files by name.
void checkForeignFiles(const Index &index, const Occurrence &chosen, llvm::StringRef newName) {
  if (!llvm::is_contained({Sort::Process, Sort::Message, Sort::Action}, chosen.targets[0]->sort))
    return;
  for (const Unit &unit : index.units())
    for (llvm::StringRef name : {chosen.name, newName})
      if (unit.kind == Unit::Kind::Foreign && containsWord(unit.source->text, name))
        refuseRename(quote(name) + " is also written in " + quote(unit.source->name) +
                     ", which cannot be changed from here");
}

/// Refuses if the name is written anywhere that its meaning is not known.
void checkAllResolved(const Index &index, llvm::StringRef name) {
  for (const Diagnostic &diagnostic : index.diagnostics)
    if (diagnostic.code == Code::Syntax && diagnostic.loc &&
        index.sources().fileOf(diagnostic.loc).text.find(name) != std::string::npos)
      refuseRename("mend the syntax error at " + index.places.spell(diagnostic.loc) + " first");
  for (const Unit &unit : index.units()) {
    Loc extent = unit.source->loc(0, unit.source->text.size());
    size_t resolved = llvm::count_if(index.occurrences, [&](const Occurrence &occurrence) {
      return occurrence.name == name && extent.contains(occurrence.loc);
    });
    // The parser also counts the types `bool`, `lock` and so on as mentions.
    resolved += llvm::count_if(index.symbols.all, [&](const Declared &symbol) {
      return symbol.type && symbol.type->kind != syntax::TypeExpr::Kind::Named &&
             symbol.type->name.text == name && extent.contains(symbol.type->loc);
    });
    if (resolved < unit.syntax.mentions.lookup(name))
      refuseRename("cannot tell what each " + quote(name) + " in " + quote(unit.source->name) +
                   " means; mend the errors there first");
  }
}

Files applyRename(const Files &files, const Mentions &mentions, llvm::StringRef spelling) {
  struct Rewritten {
    std::string text;
    llvm::StringRef original;
    size_t copied = 0;
  };
  std::map<std::string, Rewritten> rewritten;
  for (const auto &[place, mention] : mentions.all) {
    Loc loc = mention.occurrence->loc;
    Rewritten &file = rewritten[place.first];
    file.original = mention.index->sources().fileOf(loc).text;
    file.text += file.original.slice(file.copied, place.second);
    file.text += spelling;
    file.copied = place.second + (loc.end - loc.begin);
  }
  Files after = files;
  for (const auto &[path, file] : rewritten)
    after.buffers[path].text = file.text + file.original.drop_front(file.copied).str();
  return after;
}

/// An error that comes with the edit.
std::optional<std::string> findNewError(llvm::ArrayRef<Diagnostic> before,
                                        llvm::ArrayRef<Diagnostic> after) {
  std::map<Code, int> allowed;
  for (const Diagnostic &diagnostic : before)
    ++allowed[diagnostic.code];
  for (const Diagnostic &diagnostic : after)
    if (diagnostic.isError() && --allowed[diagnostic.code] < 0)
      return diagnostic.message;
  return std::nullopt;
}

std::vector<Diagnostic> compile(const Files &files, const std::string &path) {
  Compilation compilation;
  files.lendTo(compilation);
  compilation.loadFile(path);
  return compilation.diagnostics.take();
}

std::optional<std::string> findChangeOfMeaning(const Index &before, const Index &after) {
  auto numbersOf = [](const Index &index, const Occurrence &occurrence) {
    return llvm::map_range(occurrence.targets, [&index](const Declared *target) {
      return target - index.symbols.all.data();
    });
  };
  for (auto [old, renamed] : llvm::zip(before.occurrences, after.occurrences))
    if (old.kind != renamed.kind || !llvm::equal(numbersOf(before, old), numbersOf(after, renamed)))
      return quote(old.name) + " at " + before.places.spell(old.loc) + " would mean something else";
  if (before.occurrences.size() != after.occurrences.size())
    return "it would change what another name means";
  return std::nullopt;
}

std::optional<std::string> findClash(const Files &files, const Mentions &mentions,
                                     llvm::StringRef spelling) {
  Files changed = applyRename(files, mentions, spelling);
  for (const Index *before : mentions.indexes) {
    Index after(changed, before->path);
    std::optional<std::string> clash = findNewError(before->diagnostics, after.diagnostics);
    if (!clash)
      clash = findChangeOfMeaning(*before, after);
    if (!clash)
      clash = findNewError(compile(files, before->path), compile(changed, before->path));
    if (clash)
      return clash;
  }
  return std::nullopt;
}

/// A keyword needs backticks only if some place would take it for one.
std::string chooseSpelling(const Files &files, const Mentions &mentions, llvm::StringRef name) {
  std::string plain = spellName(name);
  std::optional<std::string> clash = findClash(files, mentions, plain);
  if (!clash)
    return plain;
  std::string quoted = "`" + name.str() + "`";
  if (quoted != plain)
    clash = findClash(files, mentions, quoted);
  if (clash)
    refuseRename("cannot rename to " + quote(name) + ": " + *clash);
  return quoted;
}

} // namespace

json::Value prepareRename(const Request &request) {
  const Occurrence &chosen = chosenName(request);
  return json::Object{{"range", request.index.places.rangeOf(chosen.loc)},
                      {"placeholder", chosen.name.str()}};
}

json::Value rename(const Request &request) {
  auto given = field<std::string>(request.params, "newName");
  llvm::StringRef name = llvm::StringRef(given).trim();
  if (name.size() > 1 && name.starts_with("`") && name.ends_with("`"))
    name = name.drop_front().drop_back();
  if (name.empty() || name.find_first_of("`\r\n") != llvm::StringRef::npos || name.contains('\0'))
    refuseRename("a name is one line of text, with no backtick");

  const Occurrence &chosen = chosenName(request);
  Mentions mentions(request.files, request.index, chosen);
  for (const Index *index : mentions.indexes) {
    checkAllResolved(*index, chosen.name);
    checkForeignFiles(*index, chosen, name);
  }
  std::string spelling = chooseSpelling(request.files, mentions, name);

  json::Object changes;
  for (const auto &[place, mention] : mentions.all) {
    Loc loc = mention.occurrence->loc;
    const SourceFile &file = mention.index->sources().fileOf(loc);
    const std::string &uri = mention.index->places.uriOf(file);
    if (uri.empty())
      refuseRename(quote(chosen.name) + " is also used by " + quote(file.name));
    json::Value &edits = changes.try_emplace(uri, json::Array()).first->second;
    edits.getAsArray()->push_back(TextEdit{mention.index->places.rangeOf(loc), spelling});
  }
  return json::Object{{"changes", std::move(changes)}};
}

} // namespace parley::lsp
