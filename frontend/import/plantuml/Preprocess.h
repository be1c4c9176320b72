// PlantUML's preprocessor: includes, variables, conditions, loops, procedures and functions. It
// reads local files only, and never fetches a URL.

#pragma once

#include "frontend/import/Importer.h"

namespace parley::plantuml {

/// The lines that are left to parse. Their locations mean nothing until `origin` has mapped them.
struct Expansion {
  struct Origin {
    Loc loc;
    bool isVerbatim;
  };

  /// Each line is trimmed and ends in a line feed.
  SourceFile source = {.base = 1};
  /// One for each line. What a procedure writes comes from its call.
  std::vector<Origin> origins;
  /// Whether a file was left out, so that names which it defines may be left over.
  bool lacksInclude = false;

  /// The place in the user's files: the same words if the line is as written, or else all of it.
  Loc origin(Loc loc) const;
};

/// Gives nothing after an error.
std::optional<Expansion> preprocess(Importer &importer);

} // namespace parley::plantuml
