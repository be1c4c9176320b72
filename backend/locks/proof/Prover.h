// Answers whether different threads can play some roles at once: by a cheap proof if there is one,
// and otherwise by the decider.

#pragma once

#include "backend/locks/goals/RoleGoal.h"
#include "backend/locks/proof/Trace.h"

namespace parley::locks {

class Prover {
public:
  /// At a `Glance` only the cheap proofs are tried. `Decide` goes without them.
  enum class Effort : uint8_t { Glance, Full, Decide };

  Prover(const Program &program, const Query &query, Effort effort)
      : program(program), query(query), effort(effort) {}

  const Program &program;
  const Query &query;
  const Effort effort;

  /// False is a proof, unless the flow has a gap.
  bool mayHappen(llvm::ArrayRef<Role> roles) const;
  /// The verdict of the claim that it cannot happen, as `conclude` gives it.
  Outcome ruleOut(llvm::ArrayRef<Role> roles, Judge judge) const;
  /// The decider alone, whatever the effort.
  std::optional<Trace> find(llvm::ArrayRef<Role> roles) const;

private:
  bool isPlainlyImpossible(llvm::ArrayRef<Role> roles) const;
};

/// The verdict of several claims together: a failure, or else the first that is unknown.
class Verdicts {
public:
  /// Gives whether the verdict is now settled, as a failure.
  bool add(Outcome outcome);
  Outcome take() { return std::move(worst); }

private:
  Outcome worst;
};

} // namespace parley::locks
