// The statements of an outline while it is being put together. They are shared, so that repeating
// a stretch costs no more than its length.

#pragma once

#include "backend/readable/Outline.h"
#include "ir/support/Interner.h"

#include <list>

namespace parley::outline {

using PieceId = Id<struct PieceTag>;

/// Pieces in sequence.
struct Stretch {
  std::list<PieceId> pieces;
  /// Of statements, at all depths.
  size_t size = 0;
  size_t depth = 0;
  /// The declared node that begins here, if any.
  NodeId declared;

  bool isBlank() const { return pieces.empty() && !declared; }
  void append(Stretch other);
};

class Pieces {
public:
  /// With `tidies`, choices are flattened and factored. Otherwise they stay as they are given.
  explicit Pieces(bool tidies) : tidies(tidies) {}

  /// `blocks` become those of `head`, or the bodies of its parts.
  Stretch make(Statement head, std::vector<Stretch> blocks = {});
  /// A `choice` or `opt` if there is more than one way. `place` has its location and origin.
  Stretch either(std::vector<Stretch> ways, const Statement &place);
  Stretch loop(Stretch body, const Statement &place);

  Block toBlock(const Stretch &stretch) const;
  /// The first event that is written, at any depth, or null.
  const Statement *firstEvent(const Stretch &stretch) const;

private:
  struct Piece {
    Statement head;
    std::vector<Stretch> blocks;
    /// Equal for pieces that read the same.
    uint32_t shape;
    size_t size;
  };
  enum class Side : bool { Front, Back };

  uint32_t shapeOf(const Stretch &stretch);
  uint32_t shapeAt(Side side, const Stretch &stretch) const;
  /// The piece, if the stretch is just one of that kind.
  const Piece *only(Statement::Kind kind, const Stretch &stretch) const;
  Stretch wrap(Statement::Kind kind, std::vector<Stretch> blocks, Statement place);
  Stretch tidyChoice(std::vector<Stretch> ways, const Statement &place, unsigned levels);
  std::vector<Stretch> flatten(std::vector<Stretch> ways);
  std::vector<Stretch> factor(Side side, std::vector<Stretch> ways, const Statement &place,
                              unsigned levels);
  Stretch takeCommon(Side side, std::vector<Stretch> &ways) const;

  bool tidies;
  Store<PieceId, Piece> pieces;
  Interner shapes;
};

} // namespace parley::outline
