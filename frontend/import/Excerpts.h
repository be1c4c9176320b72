// The models in a foreign file: one for most formats, each `@startuml` of a PlantUML file, and each
// fenced block of a Markdown file.

#pragma once

#include "frontend/import/Formats.h"
#include "ir/diagnostics/Diagnostic.h"
#include "ir/support/Budget.h"

namespace parley {

struct Excerpt {
  SourceFormat format;
  /// From `@startuml NAME`, the heading above the block, or else the file. Unique in the file.
  std::string name;
  /// Not one of the `Sources`, but each byte has the address of the file's byte that it stands for.
  SourceFile source;
};

struct Contents {
  /// In the order of the text. Where a file holds several diagrams, those that are not sequence
  /// diagrams are left out.
  std::vector<Excerpt> models;
  /// A warning for each that is left out although it may have been meant as a sequence diagram.
  std::vector<Diagnostic> doubts;
};

/// Gives nothing for a file that is past a limit. One that is too large is reported at `from`.
std::optional<Contents> findContents(const SourceFile &file, Loc from, Diagnostics &diagnostics,
                                     const Budget &budget);

/// The index of the model that `FILE#selector` means: the one with that number, counting from 1, or
/// that name, spelt as it is or as in a link to its heading. Reports at `loc` if there is none.
std::optional<size_t> selectExcerpt(llvm::ArrayRef<Excerpt> excerpts, llvm::StringRef selector,
                                    Loc loc, Diagnostics &diagnostics);

} // namespace parley
