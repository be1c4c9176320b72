#include "frontend/elaborate/system/Locals.h"

namespace parley::elaborate {

Locals::Block::~Block() {
  for (; locals.entries.size() > locals.blockBegin; locals.entries.pop_back()) {
    const Entry &entry = locals.entries.back();
    locals.byName[entry.name].pop_back();
    if (entry.constant)
      locals.scope.pop_back();
  }
  locals.blockBegin = outerBegin;
}

void Locals::declare(Entry entry) {
  byName[entry.name].push_back(entries.size());
  if (entry.constant)
    scope.push_back({entry.name, *entry.constant, entry.loc});
  entries.push_back(entry);
}

const Locals::Entry *Locals::find(llvm::StringRef name) const {
  auto found = byName.find(name);
  return found == byName.end() || found->second.empty() ? nullptr : &entries[found->second.back()];
}

const Locals::Entry *Locals::findInBlock(llvm::StringRef name) const {
  const Entry *entry = find(name);
  return entry && size_t(entry - entries.data()) >= blockBegin ? entry : nullptr;
}

} // namespace parley::elaborate
