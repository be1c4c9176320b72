// Compiles and checks Parley text inside a test.

#pragma once

#include "backend/checks/Query.h"

#include <memory>
#include <random>

namespace parley::test {

class Model {
public:
  /// Throws `std::runtime_error`, with the diagnostics, if the text has an input error.
  explicit Model(llvm::StringRef text);
  ~Model();

  Module &module();
  /// Such as `Usb` or `projection(Usb)`. A derived object gets its body.
  ObjectId object(llvm::StringRef expression);
  /// Decides what would follow `assert`, apart from a `not`.
  Outcome check(llvm::StringRef claim, SearchOptions options = {});
  /// What `parley show` prints.
  std::string show(llvm::StringRef expression);
  /// A query with no arguments and no limits, to call the backend with.
  Query query(SearchOptions options = {});

private:
  struct State;
  std::unique_ptr<State> state;
};

/// A seeded generator that gives the same numbers with every standard library.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  /// From 0 to `count - 1`.
  unsigned below(size_t count) { return engine() % count; }
  unsigned between(unsigned low, unsigned high) { return low + below(high - low + 1); }
  bool percent(unsigned chance) { return below(100) < chance; }
  auto &pick(auto &options) { return options[below(std::size(options))]; }
  std::string pick(std::initializer_list<const char *> options) {
    return std::data(options)[below(options.size())];
  }

private:
  std::mt19937_64 engine;
};

/// The seeds 0 to `usual - 1`. For a longer run, PARLEY_SEEDS=FIRST:COUNT replaces them.
std::vector<uint64_t> seeds(size_t usual);

} // namespace parley::test
