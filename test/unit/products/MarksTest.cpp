// The search for a crossing keeps only the best marks at each state.

#include "backend/products/bounds/Marker.h"

#include <gtest/gtest.h>

namespace parley::products {
namespace {

/// Marks that are too late for the receiver once it has taken `ahead` other messages.
Marks tooLateAfter(uint32_t ahead) {
  Marks marks(1);
  Event send = {Event::Kind::Send, ProcessId(0), ProcessId(1), LabelId(0), ChannelId(0)};
  marks.front().tooLate.tell(send, ahead);
  return marks;
}

TEST(Marks, AreBetterIfTheyBecomeTooLateLater) {
  EXPECT_TRUE(areAsGood(tooLateAfter(1), tooLateAfter(0)));
  EXPECT_FALSE(areAsGood(tooLateAfter(0), tooLateAfter(1)));
  EXPECT_TRUE(areAsGood(Marks(1), tooLateAfter(1)));
  EXPECT_FALSE(areAsGood(tooLateAfter(1), Marks(1)));
}

} // namespace
} // namespace parley::products
