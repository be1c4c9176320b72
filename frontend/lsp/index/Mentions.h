// Everywhere that one name is written: in a file, in its imports, and in the files that import any
// of them.

#pragma once

#include "frontend/lsp/index/Index.h"

namespace parley::lsp {

class Mentions {
public:
  /// Throws `RequestError`.
  Mentions(const Files &files, const Index &index, const Occurrence &occurrence);

  struct Mention {
    const Index *index;
    const Occurrence *occurrence;
  };
  /// By file and offset.
  std::map<std::pair<std::string, uint32_t>, Mention> all;
  /// The indexes in which the name is known, the given one first.
  std::vector<const Index *> indexes;

private:
  void addGroup(const Index &index, unsigned group);
  /// Adds what `index` holds to be the same as a known mention. Returns whether it knew of more.
  bool spreadThrough(const Index &index);

  std::vector<std::unique_ptr<Index>> importers;
  std::set<std::pair<const Index *, unsigned>> groups;
};

} // namespace parley::lsp
