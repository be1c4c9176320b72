// A relation between words, as an automaton that reads pairs of letters.

#pragma once

#include "backend/automata/Effort.h"

namespace parley::networks {

/// In a pair, the side that has no letter. Letters must be lower.
constexpr Letter gap = 0xFFFF;
constexpr Letter pairOf(Letter before, Letter after) { return before << 16 | after; }
constexpr Letter beforeIn(Letter pair) { return pair >> 16; }
constexpr Letter afterIn(Letter pair) { return pair & gap; }
static_assert(pairOf(gap, gap) == epsilon);
constexpr bool lengthens(Letter pair) { return pair != epsilon && beforeIn(pair) == gap; }
constexpr bool shortens(Letter pair) { return pair != epsilon && afterIn(pair) == gap; }

class Transducer {
public:
  explicit Transducer(Nfa overPairs = {});

  /// The words that those of `language` are related to. If this keeps lengths, `language` may be
  /// another such relation, over pairs; the result is then the two in a row.
  Nfa image(const Nfa &language, Effort &effort) const;
  /// The words that are related to some word.
  Nfa domain() const;
  Transducer inverse() const;
  const Nfa &overPairs() const { return pairs; }

  /// Whether every word is related only to words of its own length.
  bool keepsLength() const { return !grows && !shrinks; }
  bool canShrink() const { return shrinks; }

private:
  Nfa pairs;
  bool grows = false;
  bool shrinks = false;
};

} // namespace parley::networks
