#include "support/workers.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <string>

#include "support/cpu_time.hpp"

namespace gauntlet::inline support {
namespace {

TEST(Workers, ChargeTheWorkOfHelpersToTheCallerOnce) {
  Workers workers(3);
  std::latch on_two_threads(2);
  const double before = cpu_seconds_used();
  workers.for_each(2, [&](std::size_t /*outer*/) {
    on_two_threads.arrive_and_wait();
    const double own = cpu_seconds_used();
    workers.for_each(5, [](std::size_t /*inner*/) { charge_cpu_seconds(100); });
    EXPECT_NEAR(cpu_seconds_used() - own, 500, 5);
  });
  EXPECT_NEAR(cpu_seconds_used() - before, 1000, 5);
}

TEST(Workers, RunsEachIndexOfNestedLoopsOnce) {
  for (const unsigned jobs : {1U, 2U, 7U}) {
    Workers workers(jobs);
    std::vector<std::atomic<int>> visits(400);
    workers.for_each(20, [&](std::size_t outer) {
      workers.for_each(20, [&](std::size_t inner) { ++visits[outer * 20 + inner]; });
    });
    for (const auto& count : visits) EXPECT_EQ(count, 1);
  }
}

TEST(Workers, IdleThreadsHelpAnInnerLoop) {
  Workers workers(3);
  std::latch together(3);
  workers.for_each(1, [&](std::size_t /*only*/) {
    workers.for_each(3, [&](std::size_t /*each*/) { together.arrive_and_wait(); });
  });
  EXPECT_TRUE(together.try_wait());
}

TEST(Workers, RethrowsTheEarliestFailure) {
  Workers workers(4);
  try {
    workers.for_each(100, [](std::size_t i) {
      if (i >= 10) throw std::runtime_error(std::to_string(i));
    });
    FAIL() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "10");
  }
}

}  // namespace
}  // namespace gauntlet::inline support
