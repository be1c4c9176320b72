#include "frontend/import/Formats.h"

#include "ir/support/LineBreaks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace parley {
namespace {

/// Takes the next word or sign from `text`, looking past the comments of all the formats.
llvm::StringRef takeToken(llvm::StringRef &text) {
  for (text = text.ltrim();; text = text.ltrim()) {
    if (text.consume_front("/*"))
      text = text.split("*/").second;
    else if (text.starts_with("//") || text.starts_with("--") || text.starts_with("#"))
      text = text.drop_until(isLineBreak);
    else
      break;
  }
  llvm::StringRef word = text.take_while([](char c) {
    return llvm::isAlnum(c) || !llvm::isASCII(c) || llvm::StringRef("_-'").contains(c);
  });
  llvm::StringRef token = word.empty() ? text.take_front() : word;
  text = text.drop_front(token.size());
  return token;
}

bool beginsMscgen(llvm::StringRef text) {
  std::string first = takeToken(text).lower();
  return (first == "msc" || first == "xu") && takeToken(text) == "{";
}

/// These two may have any text before them.
std::optional<SourceFormat> findDiagramHeader(llvm::StringRef text) {
  if (!text.contains("@startuml") && !text.contains("sequenceDiagram"))
    return std::nullopt;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.ltrim().starts_with("@startuml"))
      return SourceFormat::PlantUml;
    if (line.trim() == "sequenceDiagram")
      return SourceFormat::Mermaid;
  }
  return std::nullopt;
}

SourceFormat guessFormat(llvm::StringRef text) {
  if (std::optional<SourceFormat> format = findDiagramHeader(text))
    return *format;
  if (beginsMscgen(text))
    return SourceFormat::Mscgen;
  llvm::StringRef rest = text;
  std::string first = takeToken(rest).lower();
  if (first == "." || takeToken(rest) == ":")
    return SourceFormat::Kmc;
  if (first == "msc" || first == "mscdocument")
    return SourceFormat::Z120;
  return SourceFormat::Parley;
}

} // namespace

std::optional<SourceFormat> formatOfLanguage(llvm::StringRef language) {
  return llvm::StringSwitch<std::optional<SourceFormat>>(language)
      .Case("parley", SourceFormat::Parley)
      .Cases({"mermaid", "mmd"}, SourceFormat::Mermaid)
      .Cases({"plantuml", "puml"}, SourceFormat::PlantUml)
      .Cases({"mscgen", "xu"}, SourceFormat::Mscgen)
      .Default(std::nullopt);
}

SourceFormat formatOf(const SourceFile &source) {
  std::string extension = llvm::sys::path::extension(source.name).substr(1).lower();
  if (extension == "txt")
    return guessFormat(source.text);
  if (extension == "msc")
    return beginsMscgen(source.text) ? SourceFormat::Mscgen : SourceFormat::Z120;
  return llvm::StringSwitch<SourceFormat>(extension)
      .Case("mpr", SourceFormat::Z120)
      .Case("fsm", SourceFormat::Kmc)
      .Cases({"pu", "iuml", "wsd", "uml"}, SourceFormat::PlantUml)
      .Case("mscin", SourceFormat::Mscgen)
      .Cases({"md", "markdown", "mdown", "mkd", "mdx", "qmd", "rmd"}, SourceFormat::Markdown)
      .Default(formatOfLanguage(extension).value_or(SourceFormat::Parley));
}

} // namespace parley
