#include "backend/simulate/StateSets.h"

#include <gtest/gtest.h>

namespace parley::simulate {
namespace {

/// Counts its steps, and claims to take so much memory that every new set is worth a trim.
class HeavyCounter final : public Machine {
public:
  void step(llvm::ArrayRef<State> states, Letter /*letter*/, std::vector<State> &out) override {
    out.push_back(states.front() + 1);
    isHeavy = true;
  }
  size_t footprint() const override { return isHeavy ? size_t(1) << 30 : 0; }
  void keepOnly(llvm::MutableArrayRef<State> /*states*/) override { isHeavy = false; }

private:
  bool isHeavy = false;
};

TEST(StateSets, ForgetTheirStepsWhenSetsGetNewNumbers) {
  HeavyCounter counter;
  StateSets sets(counter);
  StateSets::SetId current = sets.add({0});
  for (State count = 1; count <= 3; ++count) {
    current = sets.step(current, /*letter=*/0);
    ASSERT_TRUE(sets.trim(current));
    ASSERT_EQ(sets[current], llvm::ArrayRef(count));
  }
}

} // namespace
} // namespace parley::simulate
