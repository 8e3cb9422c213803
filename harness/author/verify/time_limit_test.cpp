#include "author/verify/time_limit.hpp"

#include <gtest/gtest.h>

namespace gauntlet::author {
namespace {

Check timing_check(double right, const std::optional<TimedRun>& slow) {
  return check_time_limit({}, {.limit = 1,
                               .slowest_right = TimedRun{.seconds = right},
                               .fastest_too_slow = slow,
                               .suggested_limit = suggest_limit(right, slow)});
}

TEST(TimeLimit, NeedsAMarginOnBothSides) {
  EXPECT_EQ(status_of(timing_check(0.5, TimedRun{.seconds = 1.5, .stopped = true})), "passed");
  EXPECT_EQ(status_of(timing_check(0.51, std::nullopt)), "failed");
  EXPECT_EQ(status_of(timing_check(0.1, TimedRun{.seconds = 1.4})), "failed");
}

TEST(TimeLimit, IsSuggestedInRoundNumbers) {
  EXPECT_EQ(suggest_limit(0.001, std::nullopt), 1);
  EXPECT_EQ(suggest_limit(0.7, std::nullopt), 2.5);
  EXPECT_EQ(suggest_limit(0.45, TimedRun{.seconds = 1.5, .stopped = true}), 1);
}

TEST(TimeLimit, SuggestionLeavesBothMarginsOrIsWithheld) {
  for (int right_ms = 1; right_ms < 2000; right_ms += 37) {
    for (int slow_ms = 1; slow_ms < 9000; slow_ms += 101) {
      const double right = right_ms / 1000.0;
      const double slow = slow_ms / 1000.0;
      const std::optional<double> limit = suggest_limit(right, TimedRun{.seconds = slow});
      ASSERT_EQ(limit.has_value(), 2 * right <= slow / 1.5);
      ASSERT_TRUE(!limit || (*limit >= 2 * right && *limit <= slow / 1.5)) << right << ' ' << slow;
    }
  }
}

}  // namespace
}  // namespace gauntlet::author
