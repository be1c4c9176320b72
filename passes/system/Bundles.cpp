#include "passes/system/Bundles.h"

#include "ir/support/Interner.h"
#include "ir/support/Sorted.h"

namespace parley {

Bundler::Bundler(const System &system, const Vocabulary &vocabulary) : vocabulary(vocabulary) {
  for (const Body &body : system.bodies) {
    for (const Instruction &instruction : body.code) {
      if (instruction.kind != Instruction::Kind::Receive)
        continue;
      for (auto [field, argument] : llvm::enumerate(instruction.arguments))
        if (Term::Kind kind = system.terms[argument].kind;
            kind != Term::Kind::Any && kind != Term::Kind::Bind)
          compared.insert({instruction.signal, field});
    }
  }
}

void Bundler::bundle(llvm::SmallVectorImpl<DraftMove> &drafts) const {
  auto sends = [](const DraftMove &draft) { return draft.move.kind == LocalMove::Kind::Send; };
  if (llvm::count_if(drafts, sends) < 2)
    return;
  // All that the sends of one bundle have in common, and its place among the moves that are kept.
  Interner keys;
  std::vector<size_t> places;
  llvm::SmallVector<DraftMove> kept;
  for (DraftMove &draft : drafts) {
    if (sends(draft)) {
      const Label &label = vocabulary.labels[draft.message.label];
      llvm::SmallVector<uint32_t> key = {draft.move.subject, draft.move.target, label.signal.index,
                                         uint32_t(draft.message.tag)};
      for (auto [field, value] : llvm::enumerate(label.values))
        if (compared.contains({label.signal, field}))
          key.push_back(value);
      auto [id, isNew] = keys.intern(key);
      if (!isNew) {
        kept[places[id]].message.alternatives.push_back(draft.message.label);
        continue;
      }
      places.push_back(kept.size());
    }
    kept.push_back(std::move(draft));
  }
  for (DraftMove &draft : kept) {
    llvm::erase(draft.message.alternatives, draft.message.label);
    sortAndDropRepeats(draft.message.alternatives);
  }
  drafts = std::move(kept);
}

} // namespace parley
