// The tables of one system, made as small as a check allows. Those of a system that passes messages
// only are worked out in full and shrunk, unless they are very large; all others grow on demand.

#pragma once

#include "backend/checks/Query.h"
#include "backend/systems/tables/Merge.h"
#include "backend/systems/tables/Normalize.h"
#include "passes/system/Tabulator.h"
#include "passes/system/Tails.h"
#include "passes/system/Traits.h"

namespace parley {

/// What a check needs the tables to keep.
enum class Detail : uint8_t {
  /// Where each thread is in its code.
  Code,
  /// What can still happen from each state.
  Branching,
  Deadlocks,
  Events,
};

class Compiled {
public:
  Compiled(ObjectId system, Detail detail, TableOptions options, const Query &query);
  Compiled(const Compiled &) = delete;

  const ObjectId system;
  const Traits &traits;
  /// Set if sends are bundled. The tabulator then works on its system.
  const std::optional<SharedTails> tails;
  Tabulator tabulator;

  const Tables &tables() const;
  /// A thread may have far more states of its own than the others ever let it reach, so at first
  /// little is spent on completing the tables. This spends more. If it succeeds, `tables()` are
  /// new, and all searches of the old ones are over.
  void tryToComplete(size_t sizeLimit);
  /// The run of the tabulator's own tables that a run of `tables()` stands for.
  std::vector<Firing> lift(std::vector<Firing> run, llvm::ArrayRef<Finish> finishes) const;

private:
  Detail detail;
  bool reduces;
  Budget &budget;
  std::optional<Merged> merged;
  std::optional<Normalized> normalized;
};

const Traits &traitsOf(ObjectId system, const Query &query);

} // namespace parley
