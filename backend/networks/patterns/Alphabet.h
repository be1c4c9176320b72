// Concrete letters for patterns, whose classes are symbolic, and the way back to classes.

#pragma once

#include "backend/networks/products/Apc.h"
#include "ir/pattern/EventCells.h"
#include "ir/pattern/Pattern.h"
#include "ir/support/BitsMap.h"

namespace parley::networks {

class Alphabet {
public:
  /// One letter for each group of symbols, events or procedures that the patterns treat alike.
  /// They must outlive it.
  Alphabet(llvm::ArrayRef<const Pattern *> patterns, const Vocabulary &vocabulary, Budget &budget);
  /// One letter for each symbol, with the symbol's index.
  Alphabet(const Vocabulary &vocabulary, Budget &budget);

  size_t size() const { return groups.size(); }
  bool matches(const LetterClass &letters, Letter letter) const;
  LetterSet lettersOf(const LetterClass &letters) const;
  LetterClass classOf(const LetterSet &letters) const;

  Nfa toNfa(const Pattern &pattern) const;
  /// Gives nothing unless the pattern is written with `*` and `+` on classes only.
  std::optional<Apc> toApc(const Pattern &pattern, Effort &effort) const;
  Pattern toPattern(const Nfa &nfa) const;
  Pattern toPattern(const Apc &apc) const;

  /// One of the letter's events, or null if it stands for something else.
  const EventCell *eventsOf(Letter letter) const;
  /// As a pattern, with one member in place of each letter.
  std::string spell(llvm::ArrayRef<Letter> word) const;

private:
  /// A procedure without a name stands for all that the patterns do not mention.
  using Cell = std::variant<SymbolId, ProcedureName, EventCell>;

  /// By cell: the indexes of the classes that have an item for it.
  using Mentions = std::vector<llvm::SmallVector<uint32_t, 2>>;

  Mentions addCells(llvm::ArrayRef<const LetterClass *> classes);
  Mentions addSymbols(llvm::ArrayRef<const LetterClass *> classes);
  Mentions addEvents(llvm::ArrayRef<const LetterClass *> classes);
  Mentions addProcedures(llvm::ArrayRef<const LetterClass *> classes);
  std::string spell(Letter letter) const;
  static bool matches(const LetterClass &letters, const Cell &cell);

  const Vocabulary &vocabulary;
  Budget &budget;
  LetterKind kind = LetterKind::Any;
  std::vector<Cell> cells;
  /// By letter: indexes of cells.
  std::vector<std::vector<uint32_t>> groups;
  /// The letters of the patterns' own classes.
  llvm::DenseMap<const LetterClass *, LetterSet> known;
  /// The patterns' own classes of events, which read better than lists of cells.
  BitsMap<LetterSet, const LetterClass *> written;
};

} // namespace parley::networks
