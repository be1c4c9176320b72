// Finds a schedule that matches a product, among all the schedules of a model's scenarios, while
// reading just one schedule of each. A product of n atoms cuts a schedule into n layers. The search
// guesses each event's layer, never below that of the last event of its process nor of its send;
// sorting by layer then gives the schedule. This is the closure of section 6.1 of Bouajjani,
// Muscholl and Touili, made exact for first-in first-out channels.

#pragma once

#include "backend/logic/patterns/Products.h"
#include "ir/diagnostics/Witness.h"

namespace parley::logic {

struct LayerOptions {
  /// The schedule must keep this bound. Every word of the model must have a schedule that does.
  std::optional<uint32_t> bound;
  /// The schedule may leave out events, together with all that follows them, and end anywhere.
  bool anyRun = false;
  /// Letters that the product passes over, wherever they stand. May be empty.
  BeatSet unseen;
};

std::optional<Witness> findLayered(const Schedules &schedules, llvm::ArrayRef<Layer> product,
                                   const LayerOptions &options, Budget &budget);

} // namespace parley::logic
