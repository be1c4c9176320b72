// Symmetry reduction: each state is replaced by the one in which the members of a family are sorted
// by what the state says about them. Any permutation is sound; a better order only merges more.

#pragma once

#include "backend/systems/search/Plan.h"
#include "passes/system/symmetry/Renaming.h"

namespace parley {

class Orbits {
public:
  /// `tabulator` is that of `symmetric.system`, which does not spawn. It serves one search.
  Orbits(const Symmetric &symmetric, FamilyId family, Tabulator &tabulator)
      : tabulator(tabulator), renaming(symmetric, family, tabulator.frames) {}

  /// Makes the tables grow. If the layout is too narrow, spoils the state and gives the reason.
  std::optional<Layout::Demand> sortMembers(Packed *state, Space &space);
  /// What the last `sortMembers` did.
  symmetry::Permutation lastPermutation() const { return permutation; }

  /// These take and give indexes into the tables.
  uint32_t renameThread(uint32_t thread, symmetry::Permutation by) const;
  uint32_t renameChannel(uint32_t channel, symmetry::Permutation by);

private:
  /// A thread's local state or a queue, as a field with its value, or one of `valuations`.
  using Piece = Layout::Demand;

  void listPieces(const Packed *state, const Space &space);
  uint32_t numberOf(const Values &shared);
  const symmetry::Portrait &portraitOf(const Piece &piece, const Space &space);
  symmetry::Portrait portray(const Piece &piece, const Space &space) const;
  /// Gives false if the members are in order already.
  bool choosePermutation(const Space &space);
  Piece imageOf(const Piece &piece, Space &space);
  Piece renameLocal(const Piece &piece);
  Piece renameQueue(const Piece &piece, Space &space);
  std::optional<Layout::Demand> put(const Piece &piece, Packed *state, const Layout &layout) const;

  Tabulator &tabulator;
  symmetry::Renaming renaming;
  Interner valuations;
  llvm::DenseMap<std::tuple<uint32_t, uint32_t, uint32_t>, symmetry::Portrait> portraits;
  /// A piece with the new indexes of the members that it mentions, and what it then becomes.
  Interner imageKeys;
  std::vector<std::optional<Piece>> images;

  std::vector<Piece> pieces;
  std::vector<uint32_t> permutation;
};

} // namespace parley
