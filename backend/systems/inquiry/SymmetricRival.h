// Lets a symmetric search keep pace with the plain searches of an inquiry. Its states cost more and
// its tables are not shrunk, so it cannot be known which of them will be first.

#pragma once

#include "backend/systems/inquiry/Inquiry.h"
#include "backend/systems/inquiry/SymmetricSearch.h"

namespace parley {

class SymmetricRival {
public:
  SymmetricRival(ObjectId system, const Inquiry &inquiry, const Query &query)
      : system(system), inquiry(inquiry), query(query) {}

  /// Catches up with a plain search, and gives `holds` if it has then proved the claim under the
  /// limits of that search.
  std::optional<Finding> takeTurn(const Search &plain);

private:
  bool start(const Plan &plan);

  ObjectId system;
  const Inquiry &inquiry;
  const Query &query;
  bool hasSoughtSymmetry = false;
  /// It is dropped once a search has ended without a proof.
  std::optional<Symmetric> symmetric;
  std::optional<SymmetricSearch> running;
};

} // namespace parley
