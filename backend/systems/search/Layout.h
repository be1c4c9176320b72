// Where each part of a configuration lies among the bits of a packed state. Fields are as narrow
// as the values met so far allow; when one overflows, the search widens it and repacks.

#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <cstdint>
#include <vector>

namespace parley {

using Packed = uint64_t;

class Layout {
public:
  /// The first four have a field for each thread, `Queue` for each channel, and `Shared` for each
  /// shared value.
  enum Part : uint8_t { Local, Table, Parent, Handle, Queue, Shared, PartCount };

  /// A value that must fit into a field, which may not exist yet.
  struct Demand {
    Part part = Local;
    uint32_t index = 0;
    uint32_t value = 0;
  };

  size_t words() const { return wordCount; }
  size_t count(Part part) const { return fields[part].size(); }

  uint32_t get(const Packed *state, Part part, uint32_t index) const {
    const Field &field = fields[part][index];
    return (state[field.word] >> field.shift) & field.mask;
  }
  /// Gives false if the value does not fit.
  bool set(Packed *state, Part part, uint32_t index, uint32_t value) const {
    const Field &field = fields[part][index];
    state[field.word] &= ~(Packed(field.mask) << field.shift);
    state[field.word] |= Packed(value) << field.shift;
    return value <= field.mask;
  }

  /// These two leave the layout unusable until `arrange` is called.
  void allow(Demand demand);
  void widenAll(Part part);
  void arrange();

  /// Bits that stay together from one layout to another.
  struct Run {
    Packed mask = 0;
    uint32_t fromWord = 0;
    uint32_t toWord = 0;
    /// To the left.
    int rotation = 0;
  };
  /// What `convert` needs to copy states from a layout that this one grew out of.
  std::vector<Run> runsFrom(const Layout &old) const;
  /// `target` is all zero.
  static void convert(llvm::ArrayRef<Run> runs, const Packed *state, Packed *target);

private:
  struct Field {
    uint32_t mask = 0;
    uint32_t word = 0;
    uint8_t shift = 0;
  };

  std::array<std::vector<Field>, PartCount> fields;
  size_t wordCount = 1;
};

} // namespace parley
