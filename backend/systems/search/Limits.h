// How far channels, threads and calls may grow in a search.

#pragma once

#include "ir/model/Vocabulary.h"

namespace parley {

/// A send, spawn or call past a limit is held up: it is not taken, but it is no wait either.
struct Limits {
  static constexpr uint32_t none = UINT32_MAX;

  /// In each channel.
  uint32_t messages = none;
  /// Spawned threads at one time. A finished one counts only while it can still matter.
  uint32_t threads = none;
  /// Open calls of one thread, and its holds of one lock. The tables see to this one.
  uint32_t depth = none;

  friend bool operator==(const Limits &, const Limits &) = default;
};

/// The limits that held something up.
struct LimitsMet {
  /// The first channel that was full.
  ChannelId channel;
  bool threads = false;
  bool depth = false;

  bool any() const { return channel || threads || depth; }
  void add(const LimitsMet &other) {
    channel = channel ? channel : other.channel;
    threads |= other.threads;
    depth |= other.depth;
  }
};

/// What the caller of a check holds its searches to.
struct Caps {
  /// These stay as they are. One that is `none` grows from search to search, if it has to.
  Limits fixed;
  /// The check gives up, with `unknown`, once a search has stored this many states.
  uint64_t states = UINT64_MAX;
};

} // namespace parley
