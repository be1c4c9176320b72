// The search drops a forest that covers a kept one. To cover too much would be to prove too much.

#include "backend/locks/net/Forest.h"

#include <gtest/gtest.h>

namespace parley::locks {
namespace {

bool covers(const Forest &large, const Forest &small) {
  Forests forests;
  forests.keep(forests.intern(small).id, small);
  return forests.coversKept(large);
}

TEST(Forests, CoverEachThreadWithAnEqualOneOfItsOwn) {
  Thread worker = {.node = NodeId(0)};
  Thread other = {.node = NodeId(1)};
  Thread deeper = {.node = worker.node, .stack = 1};
  Thread holding = {.node = worker.node, .held = HoldingsId(1)};
  Forest pair = {{worker, worker}};
  EXPECT_TRUE(covers({{worker, other, worker}}, pair));
  EXPECT_FALSE(covers({{worker, other, other}}, pair));
  EXPECT_FALSE(covers({{worker, other, deeper}}, pair));
  EXPECT_FALSE(covers({{worker, other, holding}}, pair));
}

TEST(Forests, CoverAChildOnlyWithOneThatTheSameJoinsWaitFor) {
  Thread parent = {.node = NodeId(0)};
  Thread other = {.node = NodeId(1)};
  auto childWith = [](uint32_t tie) { return Thread{.node = NodeId(2), .parent = 0, .tie = tie}; };
  EXPECT_TRUE(covers({{parent, other, childWith(1)}}, {{parent, childWith(1)}}));
  EXPECT_FALSE(covers({{parent, other, childWith(2)}}, {{parent, childWith(1)}}));
}

} // namespace
} // namespace parley::locks
