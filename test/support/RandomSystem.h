// Writes small random systems as Parley source.

#pragma once

#include <cstdint>
#include <string>

namespace parley::test {

/// Which parts of the language a system may use.
struct SystemKnobs {
  unsigned processes = 3;
  /// About how many statements a body has.
  unsigned size = 4;
  bool messages = true;
  bool tags = false;
  bool perMessage = false;
  /// Local variables, conditions and `when`.
  bool variables = false;
  /// Statements that may be run-time errors.
  bool errors = false;
  /// `goto`, `break`, `end` and `return`.
  bool jumps = false;
  bool final = false;
  bool plainLocks = false;
  bool reentrantLocks = false;
  bool readWriteLocks = false;
  bool tryLocks = false;
  /// `acquire` and `release` that need not nest or pair up.
  bool looseLocks = false;
  bool shared = false;
  bool resources = false;
  bool procedures = false;
  /// Both imply procedures. With `spawn`, only processes send and receive.
  bool recursion = false;
  bool spawn = false;
  bool join = false;
  /// The chance in percent that a receive has another way beside it, so that it need not wait.
  unsigned impatience = 0;

  /// A mix that depends on the seed, of all that leaves a system finitely many threads and frames.
  static SystemKnobs finite(uint64_t seed);
  /// Messages together with locks, and often with shared variables, tags and `per_message`.
  static SystemKnobs mixed(uint64_t seed);
};

/// A file that declares `system S`, with the processes `P[i]`, the messages `a`, `b` and
/// `m(v: 0..1)`, the actions `x` and `y`, the locks `L[2]`, `R` (re-entrant) and `W` (read-write),
/// the resources `r[2]`, and the procedures `f0`, `f1` and `f2`. Each body has the label `here`.
std::string randomSystem(uint64_t seed, const SystemKnobs &knobs);

} // namespace parley::test
