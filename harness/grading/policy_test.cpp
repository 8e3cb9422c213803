#include "grading/policy.hpp"

#include <gtest/gtest.h>

#include "model/items.hpp"

namespace gauntlet::grading {
namespace {

constexpr Instant kOneDay = 86400;

Terms due_at_zero(LatePolicy late) { return {.deadline = 0, .late = late}; }

TEST(Policy, APeriodCountsOnceItHasBegun) {
  const Terms terms =
      due_at_zero({.percent = 5, .percent_per_day = 10, .max_percent = 30, .zero_after_days = 7});
  EXPECT_FALSE(lateness_of(terms, 0).late);
  EXPECT_EQ(lateness_of(terms, 1).words, "1 minute late: 15% off");
  EXPECT_EQ(lateness_of(terms, kOneDay).percent, 15);
  EXPECT_EQ(lateness_of(terms, kOneDay + 1).words, "2 days late: 25% off");
  EXPECT_EQ(lateness_of(terms, 7 * kOneDay).percent, 30);
  EXPECT_EQ(lateness_of(terms, 7 * kOneDay + 1).percent, 100);
}

TEST(Policy, GraceForgivesButDoesNotMoveTheDeadline) {
  const Terms terms = due_at_zero({.grace_minutes = 60, .percent_per_hour = 1});
  EXPECT_EQ(lateness_of(terms, 3600).percent, 0);
  EXPECT_EQ(lateness_of(terms, 3601).percent, 2);
}

TEST(Policy, AMarkWithoutATimeCostsOnlyWhatIsCertain) {
  Terms terms = due_at_zero({.percent = 5, .percent_per_day = 10});
  EXPECT_EQ(lateness_of(terms, std::nullopt, true).percent, 5);
  EXPECT_EQ(lateness_of(terms, std::nullopt, false).percent, 0);
  EXPECT_EQ(lateness_of(terms, -1, true).percent, 0);
  terms.extended = true;
  EXPECT_EQ(lateness_of(terms, std::nullopt, true).percent, 0);
}

TEST(Policy, OverridesReplacePenaltiesAndTheRawScoreStays) {
  const Terms terms{.overrides = {{.problem = {"b"}, .score = 7, .reason = "why"}}};
  std::vector<Result> results = {{.problem = "a", .grade = awarded_grade(80, 100)},
                                 {.problem = "b", .grade = awarded_grade(2, 100)}};
  for (int twice = 0; twice < 2; ++twice) {
    for (Result& result : results) apply_policy(terms, {.percent = 25}, result);
  }
  Student student;
  add_up(terms, {{.weight = 0.5}, {.weight = 3}}, results, student);
  EXPECT_EQ(student.total, 30 + 21);
  EXPECT_EQ(student.raw_total, 40 + 6);
  EXPECT_EQ(results[0].grade.score(), 60);
  EXPECT_EQ(results[1].grade.score(), 7);
}

TEST(Policy, AJudgeErrorGivesNoTotal) {
  std::vector<Result> results = {{.problem = "a", .grade = awarded_grade(80, 100)},
                                 {.problem = "b"}};
  for (Result& result : results) apply_policy({}, {.percent = 25}, result);
  Student student;
  add_up({}, {{}, {}}, results, student);
  EXPECT_EQ(student.total, std::nullopt);
}

}  // namespace
}  // namespace gauntlet::grading
