#include "frontend/import/Excerpts.h"

#include "frontend/import/Limits.h"
#include "frontend/import/markdown/Markdown.h"
#include "frontend/import/mermaid/Mermaid.h"
#include "frontend/import/plantuml/Lines.h"
#include "frontend/import/plantuml/PlantUml.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace parley {
namespace {

SourceFile cutOut(const SourceFile &file, size_t offset, llvm::StringRef text) {
  SourceFile part = Sources().add(file.name, text);
  part.base = file.base + offset;
  return part;
}

void addSections(const SourceFile &file, llvm::StringRef heading, std::vector<Excerpt> &excerpts) {
  for (auto [text, name] : plantuml::findSections(file.text))
    excerpts.push_back({SourceFormat::PlantUml, (name.empty() ? heading : name).str(),
                        cutOut(file, text.data() - file.text.data(), text)});
}

/// The bytes of `data:` addresses, in which exporters put whole images. They are quick to read.
size_t sizeOfEmbeddedData(llvm::StringRef text) {
  auto isBase64 = [](char c) { return llvm::isAlnum(c) || c == '+' || c == '/'; };
  size_t size = 0;
  while (!text.empty()) {
    text = text.split(";base64,").second;
    size += text.take_while(isBase64).size();
  }
  return size;
}

bool isTooLargeDocument(llvm::StringRef text, SourceFormat format) {
  if (format == SourceFormat::Markdown)
    return text.size() - sizeOfEmbeddedData(text) > limits::documentSize;
  return format == SourceFormat::PlantUml && text.size() > limits::documentSize;
}

std::vector<Excerpt> findBlocks(const SourceFile &file, const Budget &budget) {
  std::vector<Excerpt> excerpts;
  for (const markdown::CodeBlock &block : markdown::findCodeBlocks(file, budget)) {
    std::optional<SourceFormat> format = formatOfLanguage(block.language);
    if (format == SourceFormat::PlantUml)
      addSections(cutOut(file, block.offset, block.text), block.heading, excerpts);
    else if (format)
      excerpts.push_back({*format, block.heading, cutOut(file, block.offset, block.text)});
  }
  return excerpts;
}

/// Gives nothing if a limit is passed before the kind can be told, and reports that.
std::optional<Recognition> recognizeExcerpt(const Excerpt &excerpt, Sources &included,
                                            ImportTally &tally, Diagnostics &diagnostics,
                                            const Budget &budget) {
  try {
    if (excerpt.format == SourceFormat::PlantUml)
      return plantuml::recognize(excerpt.source, included, tally, budget);
    if (excerpt.format == SourceFormat::Mermaid)
      return mermaid::recognize(excerpt.source, budget);
    return Recognition{.isSequenceDiagram = true};
  } catch (const syntax::TooManyTokens &excess) {
    diagnostics.report(Code::Limit, excerpt.source.loc(0, 0), excess.what());
  } catch (const Importer::Refused &refused) {
    diagnostics.report(Code::Limit, excerpt.source.loc(0, 0), refused.message);
  }
  return std::nullopt;
}

/// The line where it stands, or else, as a macro may have written it, the start of the source.
Loc locateLine(llvm::StringRef line, const SourceFile &source) {
  size_t offset = source.text.find(line);
  return offset == std::string::npos ? source.loc(0, 0) : source.loc(offset, offset + line.size());
}

std::optional<Contents> dropOtherKinds(std::vector<Excerpt> excerpts, Diagnostics &diagnostics,
                                       const Budget &budget) {
  // What is found wrong here is found again on import, so these sources are never shown.
  Sources included;
  ImportTally tally;
  Contents contents;
  for (Excerpt &excerpt : excerpts) {
    std::optional<Recognition> kind =
        recognizeExcerpt(excerpt, included, tally, diagnostics, budget);
    if (!kind)
      return std::nullopt;
    if (kind->isSequenceDiagram)
      contents.models.push_back(std::move(excerpt));
    else if (!kind->obstacle.empty())
      contents.doubts.push_back(
          {Code::Approximated, locateLine(kind->obstacle, excerpt.source),
           "this diagram is skipped, as this line does not fit a sequence diagram"});
  }
  return contents;
}

void makeNamesUnique(std::vector<Excerpt> &excerpts) {
  llvm::StringMap<unsigned> uses;
  for (Excerpt &excerpt : excerpts) {
    std::string stem = toName(excerpt.name);
    if (stem.empty())
      stem = toName(llvm::sys::path::stem(excerpt.source.name));
    excerpt.name = stem;
    while (uses[excerpt.name] > 0)
      excerpt.name = stem + "_" + llvm::utostr(++uses[stem]);
    uses[excerpt.name] = 1;
  }
}

/// Without the case, spaces and punctuation, on which links and headings differ.
std::string lettersOf(llvm::StringRef name) {
  std::string letters = name.lower();
  std::erase_if(letters, [](char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); });
  return letters;
}

} // namespace

std::optional<Contents> findContents(const SourceFile &file, Loc from, Diagnostics &diagnostics,
                                     const Budget &budget) {
  SourceFormat format = formatOf(file);
  if (isTooLargeDocument(file.text, format)) {
    diagnostics.report(Code::Limit, from,
                       quote(file.name) + " is past the limit of " +
                           llvm::Twine(limits::documentSize >> 20) +
                           " MB for a PlantUML or Markdown file");
    return std::nullopt;
  }
  std::vector<Excerpt> excerpts;
  if (format == SourceFormat::Markdown)
    excerpts = findBlocks(file, budget);
  else if (format == SourceFormat::PlantUml)
    addSections(file, "", excerpts);
  else
    excerpts.push_back({format, "", file});
  bool mayHaveOtherKinds = format == SourceFormat::Markdown || excerpts.size() > 1;
  std::optional<Contents> contents = mayHaveOtherKinds
                                         ? dropOtherKinds(std::move(excerpts), diagnostics, budget)
                                         : Contents{std::move(excerpts)};
  if (contents)
    makeNamesUnique(contents->models);
  return contents;
}

std::optional<size_t> selectExcerpt(llvm::ArrayRef<Excerpt> excerpts, llvm::StringRef selector,
                                    Loc loc, Diagnostics &diagnostics) {
  if (size_t number = 0; llvm::to_integer(selector, number, 10) && number - 1 < excerpts.size())
    return number - 1;
  std::vector<std::string> names;
  for (const Excerpt &excerpt : excerpts)
    names.push_back(quote(excerpt.name));
  auto found = llvm::find(names, quote(selector));
  if (found == names.end())
    found = llvm::find_if(names, [wanted = lettersOf(selector)](const std::string &name) {
      return lettersOf(name) == wanted;
    });
  if (found != names.end())
    return found - names.begin();
  diagnostics.report(Code::UnknownName, loc,
                     "the file has no model " + quote(selector) +
                         (names.empty() ? "" : "; it has " + listOf(names)));
  return std::nullopt;
}

} // namespace parley
