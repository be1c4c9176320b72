#include "backend/locks/net/Forest.h"

#include "ir/support/Sorted.h"

namespace parley::locks {
namespace {

using Indexes = llvm::SmallVector<uint32_t, 4>;

/// By thread. A last entry has the roots.
llvm::SmallVector<Indexes> childrenIn(const Forest &forest) {
  llvm::SmallVector<Indexes> children(forest.threads.size() + 1);
  for (auto [index, thread] : llvm::enumerate(forest.threads))
    (thread.parent == Thread::noParent ? children.back() : children[thread.parent])
        .push_back(index);
  return children;
}

/// Whether `small` comes of `large` by dropping subtrees, and by putting threads in the place of
/// their ancestors. Taking the first child that fits misses some embeddings, but none that keeps
/// the order of the children, and those are enough for Kruskal's theorem.
bool embeds(const Forest &small, const Forest &large) {
  llvm::SmallVector<Indexes> smallChildren = childrenIn(small);
  llvm::SmallVector<Indexes> largeChildren = childrenIn(large);
  // Whether the tree of a small thread embeds somewhere in the tree of a large one.
  llvm::SmallVector<llvm::BitVector> within(small.threads.size(),
                                            llvm::BitVector(large.threads.size()));
  auto match = [&](const Indexes &needed, Indexes spare) {
    return llvm::all_of(needed, [&](uint32_t child) {
      auto *host = llvm::find_if(spare, [&](uint32_t other) {
        return within[child].test(other) && small.threads[child].tie == large.threads[other].tie;
      });
      if (host == spare.end())
        return false;
      spare.erase(host);
      return true;
    });
  };
  for (size_t index = small.threads.size(); index-- > 0;) {
    const Thread &thread = small.threads[index];
    for (size_t other = large.threads.size(); other-- > 0;) {
      const Thread &host = large.threads[other];
      if (thread.node == host.node && thread.stack == host.stack && thread.held == host.held &&
          match(smallChildren[index], largeChildren[other]))
        within[index].set(other);
      if (within[index].test(other) && host.parent != Thread::noParent)
        within[index].set(host.parent);
    }
    if (within[index].none())
      return false;
  }
  return match(smallChildren.back(), largeChildren.back());
}

uint64_t signatureOf(llvm::ArrayRef<uint32_t> labels) {
  uint64_t signature = 0;
  for (uint32_t label : labels)
    signature |= uint64_t(1) << label % 64;
  return signature;
}

} // namespace

void Forest::remove(uint32_t thread) {
  threads.erase(threads.begin() + thread);
  for (Thread &other : threads)
    if (other.parent != Thread::noParent && other.parent > thread)
      --other.parent;
}

uint32_t Forests::labelOf(const Thread &thread) {
  return labels.intern({thread.node.index, thread.stack, thread.held.index}).id;
}

llvm::SmallVector<uint32_t> Forests::labelsOf(const Forest &forest) {
  llvm::SmallVector<uint32_t> found;
  for (const Thread &thread : forest.threads)
    found.push_back(labelOf(thread));
  sortAndDropRepeats(found);
  return found;
}

llvm::SmallVector<uint32_t> Forests::treesOf(const Forest &forest) {
  llvm::SmallVector<uint32_t> treeOf(forest.threads.size());
  llvm::SmallVector<Indexes> subtrees(forest.threads.size());
  for (size_t index = forest.threads.size(); index-- > 0;) {
    const Thread &thread = forest.threads[index];
    Indexes &words = subtrees[index];
    llvm::sort(words);
    words.insert(words.begin(), {labelOf(thread), thread.tie});
    treeOf[index] = trees.intern(words).id;
    if (thread.parent != Thread::noParent)
      subtrees[thread.parent].push_back(treeOf[index]);
  }
  return treeOf;
}

Interner::Result Forests::intern(const Forest &forest) {
  llvm::SmallVector<uint32_t> words = {forest.kept.index};
  for (auto [thread, tree] : llvm::zip_equal(forest.threads, treesOf(forest)))
    if (thread.parent == Thread::noParent)
      words.push_back(tree);
  llvm::sort(llvm::drop_begin(words));
  return forests.intern(words);
}

Forest Forests::inStoredOrder(const Forest &forest) {
  llvm::SmallVector<uint32_t> treeOf = treesOf(forest);
  llvm::SmallVector<Indexes> children = childrenIn(forest);
  Forest ordered = {.kept = forest.kept};
  Indexes origins;
  auto add = [&](Indexes &siblings, uint32_t parent) {
    llvm::sort(siblings,
               [&](uint32_t left, uint32_t right) { return treeOf[left] < treeOf[right]; });
    for (uint32_t sibling : siblings) {
      ordered.threads.emplace_back(forest.threads[sibling]).parent = parent;
      origins.push_back(sibling);
    }
  };
  add(children.back(), Thread::noParent);
  for (uint32_t index = 0; index < origins.size(); ++index)
    add(children[origins[index]], index);
  return ordered;
}

Forest Forests::operator[](uint32_t id) const {
  Forest forest = {.kept = HoldingsId(forests[id][0])};
  Indexes treeOf;
  auto add = [&](Interner::Words children, uint32_t parent) {
    for (uint32_t tree : children) {
      Interner::Words label = labels[trees[tree][0]];
      forest.threads.push_back(
          {NodeId(label[0]), label[1], HoldingsId(label[2]), parent, trees[tree][1]});
      treeOf.push_back(tree);
    }
  };
  add(forests[id].drop_front(), Thread::noParent);
  for (uint32_t index = 0; index < treeOf.size(); ++index)
    add(trees[treeOf[index]].drop_front(2), index);
  return forest;
}

void Forests::keep(uint32_t id, const Forest &forest) {
  llvm::SmallVector<uint32_t> own = labelsOf(forest);
  if (!own.empty())
    keptByLabel[own.back()].push_back({signatureOf(own), uint32_t(forest.threads.size()), id});
}

bool Forests::coversKept(const Forest &forest) {
  llvm::SmallVector<uint32_t> own = labelsOf(forest);
  uint64_t signature = signatureOf(own);
  auto isCovered = [&](const Kept &kept) {
    return (kept.signature & ~signature) == 0 && kept.size < forest.threads.size() &&
           forests[kept.id][0] == forest.kept.index && embeds((*this)[kept.id], forest);
  };
  return llvm::any_of(own, [&](uint32_t label) {
    auto listed = keptByLabel.find(label);
    return listed != keptByLabel.end() && llvm::any_of(listed->second, isCovered);
  });
}

} // namespace parley::locks
