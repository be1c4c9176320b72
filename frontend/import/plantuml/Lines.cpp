#include "frontend/import/plantuml/Lines.h"

#include "frontend/import/Limits.h"
#include "ir/support/LineBreaks.h"
#include "ir/support/Spaces.h"
#include "ir/support/Text.h"

namespace parley::plantuml {
namespace {

/// Takes the next line from `text`, and gives it trimmed.
llvm::StringRef takeLine(llvm::StringRef &text) {
  llvm::StringRef line = firstLineOf(text);
  text = text.drop_front(line.size());
  text.consume_front("\r");
  text.consume_front("\n");
  return trimSpaces(line);
}

/// Each byte of a no-break space becomes a space, so that all else keeps its place.
std::string withPlainSpaces(llvm::StringRef line) {
  std::string plain = line.str();
  for (size_t at = 0; (at = line.find(noBreakSpace, at)) != line.npos; at += noBreakSpace.size())
    plain.replace(at, noBreakSpace.size(), noBreakSpace.size(), ' ');
  return plain;
}

/// A block comment counts only at either end of a line.
llvm::StringRef withoutComments(llvm::StringRef line) {
  while (line.starts_with("/'") && line.drop_front(2).contains("'/"))
    line = trimSpaces(line.drop_front(2).split("'/").second);
  if (line.ends_with("'/") && line.drop_back(2).contains("/'"))
    line = trimSpaces(line.drop_back(2).rsplit("/'").first);
  return line.starts_with("'") ? line.take_front(0) : line;
}

/// Takes a mark such as `@startuml`, which may also begin with a backslash.
bool takeMark(llvm::StringRef &line, llvm::StringRef mark) {
  if (!(line.starts_with('@') || line.starts_with('\\')) || !line.drop_front().starts_with(mark))
    return false;
  line = line.drop_front(1 + mark.size());
  return true;
}

bool beginsWithMark(llvm::StringRef line, llvm::StringRef mark) { return takeMark(line, mark); }

/// Takes lines up to and including the one that `isLast` picks. Returns false if there is none.
bool takeLinesUntil(llvm::StringRef &text, llvm::function_ref<bool(llvm::StringRef)> isLast) {
  while (!text.empty())
    if (isLast(takeLine(text)))
      return true;
  return false;
}

} // namespace

std::vector<Section> findSections(llvm::StringRef text) {
  std::vector<Section> sections;
  bool hasStart = false;
  bool isOpen = false;
  for (llvm::StringRef rest = text; !rest.empty();) {
    llvm::StringRef line = takeLine(rest);
    bool starts = beginsWithMark(line, "start");
    if (isOpen && (starts || beginsWithMark(line, "end"))) {
      sections.back().text = sections.back().text.drop_back(text.end() - line.begin());
      isOpen = false;
    }
    hasStart |= starts;
    if (llvm::StringRef name = line; takeMark(name, "startuml")) {
      name.consume_front("(id=");
      sections.push_back({text.drop_front(line.begin() - text.begin()), name.trim(" \t\"(){}")});
      isOpen = true;
    }
  }
  if (!hasStart)
    sections.push_back({text});
  return sections;
}

std::vector<Line> splitLines(const SourceFile &file, llvm::StringRef slice, Importer &importer) {
  auto locate = [&](llvm::StringRef part) {
    return file.loc(part.begin() - file.text.data(), part.end() - file.text.data());
  };
  std::vector<Line> lines;
  bool continues = false;
  while (!slice.empty()) {
    llvm::StringRef text = withoutComments(takeLine(slice));
    if (text.starts_with("/'")) {
      size_t end = slice.find("'/");
      if (end == llvm::StringRef::npos)
        importer.diagnostics.report(Code::Syntax, locate(text.take_front(2)),
                                    "this is never closed");
      slice = slice.substr(end).substr(2);
      continue;
    }
    if (beginsWithMark(text, "pause")) {
      takeLinesUntil(slice, [](llvm::StringRef line) { return beginsWithMark(line, "unpause"); });
      continue;
    }
    // A header in YAML.
    if (text == "---" && lines.empty()) {
      if (!takeLinesUntil(slice, [](llvm::StringRef line) { return line == "---"; }))
        importer.diagnostics.report(Code::Syntax, locate(text), "this is never closed");
      continue;
    }
    bool joins = std::exchange(continues, text.ends_with("\\") && !text.ends_with("\\\\"));
    text = text.drop_back(continues ? 1 : 0);
    if (text.empty() || beginsWithMark(text, "startuml")) {
      continues &= joins;
    } else if (joins) {
      lines.back().text += withPlainSpaces(text);
      lines.back().loc.end = locate(text).end;
      lines.back().isVerbatim = false;
    } else {
      lines.push_back({withPlainSpaces(text), locate(text)});
    }
    if (lines.size() > limits::preprocessedLines)
      importer.refuse(locate(text), "this diagram has more than the limit of " +
                                        countOf(limits::preprocessedLines, "line"));
  }
  return lines;
}

} // namespace parley::plantuml
