#include "grading/policy.hpp"

#include <gtest/gtest.h>

#include <random>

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
  EXPECT_EQ(lateness_of(terms, kOneDay + 1).words, "24 hours 1 minute late: 25% off");
  EXPECT_EQ(lateness_of(terms, kOneDay * 4 / 3).words, "32 hours late: 25% off");
  EXPECT_EQ(lateness_of(terms, kOneDay * 7 / 2).words, "3 days 12 hours late: 30% off");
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

TEST(Policy, MarksLoseTheShareThatTheSubmittedProblemsLose) {
  std::vector<Result> results = {{.verdict = Verdict::AC, .grade = awarded_grade(100, 100)},
                                 {.verdict = Verdict::WA, .grade = awarded_grade(0, 100)},
                                 {.verdict = Verdict::MISSING, .grade = awarded_grade(0, 100)}};
  apply_policy({}, {.percent = 40}, results[1]);
  Student student{.marks = {{"style", 20, 10}}};
  add_up({}, {{.weight = 3}, {}, {}}, results, student);
  EXPECT_EQ(student.total, 309);
}

TEST(Policy, TheLatestDeadlineCountsAndOnlyForItsStudent) {
  const Assignment assignment{.deadline = 100,
                              .extensions = {{{"ann"}, 300}, {{"ann"}, 200}, {{"bob"}, 50}}};
  EXPECT_EQ(terms_for(assignment, {"ann"}).deadline, 300);
  EXPECT_EQ(terms_for(assignment, {"bob"}).deadline, 100);
  EXPECT_EQ(terms_for(assignment, {"cat"}).deadline, 100);
}

TEST(Policy, BeingLaterNeverCostsLess) {
  std::mt19937 random(11);
  const auto up_to = [&](unsigned most) { return static_cast<double>(random() % (most + 1)); };
  for (int round = 0; round < 200; ++round) {
    const Terms terms =
        due_at_zero({up_to(90), up_to(20), up_to(20), up_to(2), up_to(100), up_to(9)});
    double before = 0;
    for (Instant time = -5; time < 10 * kOneDay; time += static_cast<Instant>(up_to(40'000))) {
      const double percent = lateness_of(terms, time).percent;
      ASSERT_GE(percent, before);
      before = percent;
    }
    EXPECT_LE(before, 100);
  }
}

TEST(Policy, ARemovedOverrideGivesBackTheEarnedScore) {
  Result result{.problem = "a", .grade = awarded_grade(80, 100)};
  apply_policy({.overrides = {{.problem = {"a"}, .score = 7, .reason = "why"}}}, {}, result);
  apply_policy({}, {.percent = 50}, result);
  EXPECT_EQ(result.grade.score(), 40);
  EXPECT_EQ(result.grading.override_reason, "");
}

TEST(Policy, ADoubtLeavesTheTotalUnsettledUntilAnOverrideCoversIt) {
  const auto student_with = [](const std::vector<Override>& overrides) {
    std::vector<Result> results = {
        {.problem = "a", .grade = awarded_grade(0, 100), .grading = {.unsettled = true}},
        {.problem = "b", .grade = awarded_grade(50, 100)}};
    const Terms terms{.overrides = overrides};
    for (Result& result : results) apply_policy(terms, {}, result);
    Student student;
    add_up(terms, {{}, {}}, results, student);
    EXPECT_EQ(student.raw_total, 50);
    return std::pair(student.unsettled, student.total.value());
  };
  EXPECT_EQ(student_with({}), std::pair(true, 50.0));
  EXPECT_EQ(student_with({{.problem = {"b"}, .score = 60}}), std::pair(true, 60.0));
  EXPECT_EQ(student_with({{.problem = {"a"}, .score = 10}}), std::pair(false, 60.0));
  EXPECT_EQ(student_with({{.score = 99}}), std::pair(false, 99.0));
}

}  // namespace
}  // namespace gauntlet::grading
