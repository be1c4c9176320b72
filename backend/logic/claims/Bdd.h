// Reduced ordered binary decision diagrams (Bryant, "Graph-Based Algorithms for Boolean Function
// Manipulation"). Nodes are never freed: a store serves one search.

#pragma once

#include "ir/support/Budget.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>
#include <optional>
#include <vector>

namespace parley::logic {

/// A Boolean function. Equal functions have equal numbers.
using Bdd = uint32_t;
constexpr Bdd bddFalse = 0;
constexpr Bdd bddTrue = 1;

inline Bdd bddOf(bool value) { return value ? bddTrue : bddFalse; }
inline bool isConstant(Bdd function) { return function <= bddTrue; }

/// Smaller variables are nearer to the root.
using BddVariable = uint64_t;

struct Literal {
  BddVariable variable;
  bool positive;
};
/// A conjunction, by rising variable.
using Cube = std::vector<Literal>;

/// Thrown by a store that has made as many nodes as it was allowed.
struct OutOfNodes {};

class Bdds {
public:
  /// The longest path in a diagram, which bounds every recursion over one.
  static constexpr uint32_t heightLimit = 500'000;
  static constexpr size_t unlimited = SIZE_MAX;

  struct Node {
    /// Of a constant, larger than any variable.
    BddVariable variable;
    Bdd low;
    Bdd high;
    uint32_t height;
    /// The share of assignments that make it true. A function that another implies has no less.
    float density;
  };

  explicit Bdds(Budget &budget, size_t nodeLimit = unlimited);

  /// Calls `pause` after `firstPause` steps of work, and again whenever their count has grown by a
  /// quarter. It is given the steps since the last call, and must not use the store.
  void pauseAfter(uint64_t firstPause, std::function<void(uint64_t steps)> pause);

  /// By value, as the store grows.
  Node operator[](Bdd function) const { return nodes[function]; }
  size_t size() const { return nodes.size(); }

  /// `variable` must be smaller than those of both branches.
  Bdd node(BddVariable variable, Bdd low, Bdd high);
  Bdd variable(BddVariable variable) { return node(variable, bddFalse, bddTrue); }
  Bdd conjunction(llvm::ArrayRef<Literal> cube);

  Bdd ifThenElse(Bdd condition, Bdd then, Bdd otherwise);
  Bdd negate(Bdd function) { return ifThenElse(function, bddFalse, bddTrue); }
  Bdd both(Bdd left, Bdd right);
  Bdd either(Bdd left, Bdd right);
  Bdd same(Bdd left, Bdd right) { return ifThenElse(left, right, negate(right)); }
  /// Makes no node.
  bool implies(Bdd left, Bdd right);
  Bdd exists(Bdd function, llvm::function_ref<bool(BddVariable)> isBound);

  /// The inner nodes of the diagram.
  std::vector<Bdd> nodesOf(Bdd function) const;
  std::optional<Cube> asCube(Bdd function) const;
  /// An irredundant sum of prime implicants (Minato, "Fast Generation of Prime-Irredundant Covers
  /// from Binary Decision Diagrams"), unless it is much larger than the diagram.
  std::optional<std::vector<Cube>> smallCover(Bdd function);

private:
  struct CacheLine {
    Bdd first = bddFalse;
    Bdd second = bddFalse;
    Bdd third = bddFalse;
    Bdd result = bddFalse;
  };

  /// The hash spares most looks at the node, which is seldom in the processor's cache.
  struct Bucket {
    uint32_t hash = 0;
    Bdd node = bddFalse;
  };

  void step();
  CacheLine &cacheLine(Bdd first, Bdd second, Bdd third);
  Bucket &bucketOf(uint32_t hash, llvm::function_ref<bool(const Node &)> isWanted);
  void grow();
  /// The two cofactors, for a variable that is no larger than the function's first.
  std::pair<Bdd, Bdd> branches(Bdd function, BddVariable variable) const;

  class Coverer;

  Budget &budget;
  size_t nodeLimit;
  uint64_t steps = 0;
  uint64_t lastPause = 0;
  uint64_t nextPause = UINT64_MAX;
  std::function<void(uint64_t)> onPause;
  std::vector<Node> nodes;
  /// Open addressing. `bddFalse` marks a free bucket.
  std::vector<Bucket> buckets;
  /// Recent results; a new one replaces an old one.
  std::vector<CacheLine> cache;
};

} // namespace parley::logic
