// Alphabetic pattern constraints: finite unions of products of letters and starred classes
// (Bouajjani, Muscholl and Touili, "Permutation Rewriting and Algorithmic Verification", section 2
// and proposition 1).

#pragma once

#include "backend/automata/Effort.h"

#include "llvm/ADT/SmallBitVector.h"

namespace parley::networks {

using LetterSet = llvm::SmallBitVector;

inline bool isSubset(const LetterSet &part, const LetterSet &whole) { return !part.test(whole); }

/// Any number of the letters or, unlike in the paper, any one of them, which saves many products.
struct Atom {
  LetterSet letters;
  bool starred = false;

  friend bool operator==(const Atom &, const Atom &) = default;
};
using Product = std::vector<Atom>;

/// Has just the word.
Product productOf(llvm::ArrayRef<Letter> word, size_t letterCount);
/// Drops the stars that are empty or that a neighbouring star includes.
Product tidied(Product product);
/// Has no cycle but those from a state to itself.
Nfa toNfa(llvm::ArrayRef<Product> products);

class Apc {
public:
  /// No word.
  Apc() = default;
  explicit Apc(const Product &product);

  llvm::ArrayRef<Product> products() const { return members; }
  /// The atoms of all the products.
  size_t size() const;

  /// Union. Of two products where one plainly includes the other, only that one stays.
  void add(const Product &product, Effort &effort);
  void add(const Apc &other, Effort &effort);
  Apc followedBy(const Apc &other, Effort &effort) const;
  Apc intersection(const Apc &other, Effort &effort) const;
  Apc rotations(Effort &effort) const;
  /// Whether the atoms fit into those of one member. That is quick, and exact for a single word.
  bool plainlyIncludes(const Product &product, Effort &effort) const;
  bool includes(const Product &product, Effort &effort) const;
  /// Drops each product that the others include together.
  void shorten(Effort &effort);

private:
  std::vector<Product> members;
};

} // namespace parley::networks
