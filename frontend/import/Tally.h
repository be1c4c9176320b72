// What several foreign models have used of the limits that they share. A file can hold any number
// of diagrams, so a limit on each alone would not bound the time to read it.

#pragma once

#include <cstddef>

namespace parley {

struct ImportTally {
  size_t names = 0;
  size_t events = 0;
  size_t preprocessedBytes = 0;
  /// Whether one of the models has passed a limit, so that the others are not read.
  bool isRefused = false;
};

} // namespace parley
