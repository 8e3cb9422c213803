#include "exec/sandbox/turns.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "support/workers.hpp"

namespace gauntlet::exec {
namespace {

TEST(Turns, AnExclusiveTurnOverlapsNoOther) {
  Turns turns;
  std::atomic<int> running = 0;
  Workers(4).for_each(400, [&](std::size_t i) {
    const bool alone = i % 10 == 0;
    const auto turn = alone ? turns.exclusive() : turns.shared();
    // A second turn on one thread never waits, whoever else is waiting.
    const auto second = turns.shared();
    ++running;
    std::this_thread::yield();
    EXPECT_TRUE(!alone || running == 1);
    --running;
  });
}

}  // namespace
}  // namespace gauntlet::exec
