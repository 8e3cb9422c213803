#include "support/workers.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <string>

namespace gauntlet::inline support {
namespace {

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
