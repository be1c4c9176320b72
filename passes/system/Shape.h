// All that decides what some instructions do, as numbers, so that copies of code can be recognised.

#pragma once

#include "ir/system/System.h"

namespace parley {

class Shape {
public:
  explicit Shape(const System &system) : system(system) {}

  /// The values of constants are left out.
  std::vector<uint32_t> numbers;
  std::vector<TermId> constants;

  /// `nameOf` gives the number that stands for a point where control may go on.
  void add(const Body &body, PointId point, llvm::function_ref<uint32_t(PointId)> nameOf);

private:
  void addNumbers(std::initializer_list<int64_t> more);
  void addTerm(TermId id);
  void addVariable(VariableId id);

  const System &system;
  llvm::SmallDenseMap<VariableId, uint32_t> ordinals;
};

} // namespace parley
