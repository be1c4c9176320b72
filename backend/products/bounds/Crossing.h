// Why a scenario of a product needs room in its channels: a cycle through causal order and the
// edges from a receive to a later send of its channel (Darondeau, Genest and Hélouët, "Products of
// Message Sequence Charts", proposition 3 and lemma 2). A shortest one visits each process once.

#pragma once

#include "backend/automata/Basics.h"
#include "backend/products/Lockstep.h"

#include <set>

namespace parley::products {

/// An edge of the cycle, from an event of one process to an event of another in one view. The
/// views are then woven so that each link arrives on its process before the next one leaves.
struct Link {
  enum class Kind : bool {
    /// From a receive to a later send of its channel. Its *load* is the number of messages in
    /// the channel if that send goes first. The scenario needs the least load in the cycle.
    Room,
    /// From a send to its receive.
    Message,
  };
  Kind kind;
  View view;
  ProcessId from;
  ProcessId to;

  bool isRoom() const { return kind == Kind::Room; }
  friend auto operator<=>(const Link &, const Link &) = default;
};

/// Both kinds, for every message of the lockstep.
std::set<Link> linksOf(const Lockstep &lockstep, const Vocabulary &vocabulary);

/// A word of a `Lockstep` on which the links of a cycle are marked.
struct Crossing {
  struct Stride {
    /// None for a silent move.
    EventId event;
    Loc loc;
    Team team;
  };
  using Strides = std::vector<Stride>;

  struct Marked {
    Link link;
    /// Indexes into `run`.
    size_t from = 0;
    size_t to = 0;
    /// A loop that adds to the link's load each time, and begins with such a send. It may be empty.
    Strides loop;
    /// The loop fits before this index, after `loopLead`; `loopTail` then leads back.
    size_t loopAt = 0;
    Strides loopLead;
    Strides loopTail;
  };

  Strides run;
  std::vector<Marked> links;

  /// The events that one more round of every loop adds.
  size_t roundLength() const;
};

Crossing::Strides stridesOf(llvm::ArrayRef<Move> path, const Lockstep &lockstep);

/// The best schedule of the scenario that has the cycle, with each loop gone round `rounds` times.
/// It has been replayed against every view.
Witness weaveScenario(const Crossing &crossing, size_t rounds, const Weave &weave,
                      const Query &query);

} // namespace parley::products
