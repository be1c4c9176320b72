// A product of views, flattened (Darondeau, Genest and Hélouët, "Products of Message Sequence
// Charts", definition 5 and section 5). However products are nested, all that counts is which views
// do each action together.

#pragma once

#include "backend/checks/Query.h"

#include <map>

namespace parley::products {

/// Views in one product, once inner products are flattened.
constexpr size_t mostViews = 1'000;

/// An index into `Weave::views`.
using View = uint32_t;
/// Views that do an action at once, sorted.
using Team = llvm::SmallVector<View, 2>;

struct Weave {
  /// Graphs with bodies. No two of them use one channel.
  std::vector<ObjectId> views;
  /// Each occurrence of an action in the product is done by one of its teams. A view that is a
  /// team by itself is in no other team of that action.
  std::map<EventId, std::vector<Team>> teams;

  /// Whether the view needs others to do the event.
  bool isShared(EventId event, View view) const;
  std::vector<EventId> sharedActions() const;
  /// Only the actions of `monitor` stay shared; none do if it is no process.
  Weave monitoredBy(ProcessId monitor, const Vocabulary &vocabulary) const;
  /// With one view in place of all, which does every action by itself.
  Weave withOnlyView(ObjectId view) const;
  /// Whether the two differ at most in the order of their views.
  bool isSameAs(const Weave &other) const;
};

bool isProduct(const Object &object);

/// An operand for which `staysWhole` is true becomes one view, and must then have its body.
/// Throws a `Flaw` if two views use one channel, or `Undecided` if a derived view cannot be built.
Weave flatten(ObjectId product, const Query &query,
              llvm::function_ref<bool(ObjectId)> staysWhole = nullptr);

} // namespace parley::products
