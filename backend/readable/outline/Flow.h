// A graph whose edges carry stretches of chart, made smaller by state elimination (Brzozowski and
// McCluskey, "Signal Flow Graph Techniques for Sequential Circuit State Diagrams"), cheapest
// junction first (Delgado and Morais, "Approximation to the Smallest Regular Expression for a Given
// Regular Language").

#pragma once

#include "backend/readable/outline/Pieces.h"

#include <map>
#include <set>

namespace parley::outline {

class Flow {
public:
  using Junction = uint32_t;
  static constexpr Junction start = Statement::start;
  static constexpr Junction end = Statement::end;

  Flow(Pieces &pieces, Budget &budget);

  struct Traits {
    /// These three are passed on to a choice or loop that begins here.
    Loc loc;
    NodeId origin;
    ReferenceId reference;
    /// It is never eliminated.
    bool isPinned = false;
    /// It was written as a `choice` although it has one way on.
    bool isLoneChoice = false;
  };
  Junction addJunction(Traits traits);
  /// The branches of a choice keep the order of these calls.
  void addEdge(Junction source, Junction target, Stretch stretch = {});

  /// Eliminates the junctions that can go without repeating a statement or nesting too deep.
  void fold(size_t maxDepth);
  /// Eliminates all it can while the flow stays within about `maxSize` statements.
  void unfold(size_t maxDepth, size_t maxSize);

  /// The one edge from `start` to `end`, if nothing else is left.
  std::optional<Stretch> tree();

  /// What is left, with one edge for each pair of junctions. An edge from a junction to itself
  /// carries the whole `loop`.
  struct Edge {
    Junction source;
    Junction target;
    Stretch stretch;
  };
  std::vector<Edge> takeEdges();
  size_t size() const { return junctions.size(); }
  const Traits &traitsOf(Junction junction) const { return junctions[junction].traits; }

private:
  /// The edges from one junction to another.
  struct Bundle {
    /// Each with its rank among those of its source.
    std::vector<std::pair<size_t, Stretch>> ways;
    size_t size = 0;
  };
  /// Its loop is in none of the others.
  struct Links {
    Traits traits;
    std::map<Junction, Bundle> out;
    std::set<Junction> in;
    Bundle loop;
    size_t sizeIn = 0;
    size_t sizeOut = 0;
    /// No edge that it ever had was deeper.
    size_t depth = 0;
  };
  struct Ranked {
    Junction other;
    size_t rank;
    Stretch stretch;
  };
  /// How many statements and edges an elimination adds, and how many edges it touches.
  using Cost = std::pair<int64_t, size_t>;

  void link(Junction source, Junction target, size_t rank, Stretch stretch);
  Ranked unlink(Junction source, Junction target);
  std::vector<Ranked> unlinkOnward(Junction source);
  Statement placeOf(Junction junction) const;
  Stretch join(Bundle bundle, Junction source);
  Stretch takeLoop(Junction junction);
  bool nests(Junction junction) const;
  std::optional<Cost> costOf(Junction junction, size_t maxDepth) const;
  void eliminateWhile(size_t maxDepth, llvm::function_ref<bool(int64_t)> canAfford);
  std::vector<Junction> eliminate(Junction junction);

  Pieces &pieces;
  Budget &budget;
  std::vector<Links> junctions;
  size_t nextRank = 0;
  /// Of statements and edges.
  size_t totalSize = 0;
};

} // namespace parley::outline
