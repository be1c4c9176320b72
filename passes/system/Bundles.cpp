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

/// Groups the indexes of the sends that differ only in fields that no receive compares. Each other
/// move is a group of its own.
std::vector<Bundler::Group> Bundler::groupAlike(llvm::ArrayRef<DraftMove> drafts) const {
  Interner keys;
  std::vector<Group> groups;
  for (auto [index, draft] : llvm::enumerate(drafts)) {
    llvm::SmallVector<uint32_t> key = {uint32_t(index)};
    if (draft.move.kind == LocalMove::Kind::Send) {
      const Label &label = vocabulary.labels[draft.message.label];
      key = {draft.move.subject, draft.move.target, label.signal.index,
             uint32_t(draft.message.tag)};
      for (auto [field, value] : llvm::enumerate(label.values))
        if (compared.contains({label.signal, field}))
          key.push_back(value);
    }
    uint32_t group = keys.intern(key).id;
    groups.resize(keys.size());
    groups[group].push_back(index);
  }
  return groups;
}

/// Bundles must not overlap, or a channel could have one for each subset of its messages.
bool Bundler::admit(const DraftMove &send, llvm::ArrayRef<LabelId> labels) {
  auto keyOf = [&](LabelId label) {
    return std::tuple(send.move.subject, send.message.tag, label);
  };
  for (LabelId label : labels)
    if (auto known = bundleOf.find(keyOf(label)); known != bundleOf.end())
      return llvm::equal(*known->second, labels);
  bundles.push_back(labels.vec());
  for (LabelId label : labels)
    bundleOf[keyOf(label)] = &bundles.back();
  return true;
}

void Bundler::bundle(llvm::SmallVectorImpl<DraftMove> &drafts) {
  auto sends = [](const DraftMove &draft) { return draft.move.kind == LocalMove::Kind::Send; };
  if (llvm::count_if(drafts, sends) < 2)
    return;
  llvm::SmallVector<DraftMove> kept;
  for (const Group &group : groupAlike(drafts)) {
    llvm::SmallVector<LabelId, 0> labels;
    for (size_t index : group)
      labels.push_back(drafts[index].message.label);
    sortAndDropRepeats(labels);
    const DraftMove &first = drafts[group.front()];
    if (labels.size() > 1 && admit(first, labels)) {
      llvm::erase(labels, first.message.label);
      kept.emplace_back(first).message.alternatives = std::move(labels);
      continue;
    }
    for (size_t index : group)
      kept.push_back(drafts[index]);
  }
  drafts = std::move(kept);
}

} // namespace parley
