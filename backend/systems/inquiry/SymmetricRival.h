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
  const System &code() const { return query.module()[system].as<System>(); }
  bool start(const Plan &plan);
  void retreat();

  ObjectId system;
  const Inquiry &inquiry;
  const Query &query;
  bool hasSoughtSymmetry = false;
  /// Once a search has ended without a proof, it has at most one family, and the next time none.
  std::optional<Symmetric> symmetric;
  std::optional<SymmetricSearch> running;
};

} // namespace parley
