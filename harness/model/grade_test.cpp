#include <gtest/gtest.h>

#include <random>

#include "model/items.hpp"
#include "model/totals.hpp"

namespace gauntlet::inline model {
namespace {

using Combine = ScoreRule::Combine;
using Accept = ScoreRule::Accept;

Item marked(const std::string& name, std::optional<double> score, double points) {
  return {name, points, Awarded{score}};
}

GradeRules late_by(double percent, std::optional<double> override_score = std::nullopt) {
  return {.policy = CoursePolicy{percent, override_score}};
}

// The items a, b and c have 10 of 10, 5 of 20 and 30 of 30 points. So b has not passed.
std::pair<double, double> under_rule(const ScoreRule& rule) {
  const Grade grade = make_grade({marked("a", 10, 10), marked("b", 5, 20), marked("c", 30, 30)},
                                 {.combine = &rule});
  return {grade.score().value(), grade.max_score()};
}

ScoreRule over_all(ScoreRule rule) {
  rule.parts = {{.group = "a", .accept = Accept::if_all},
                {.group = "b", .accept = Accept::if_all},
                {.group = "c", .accept = Accept::if_all}};
  return rule;
}

TEST(Grade, ItemsAddUpByTheirWeights) {
  const Grade grade = make_grade({marked("a", 3, 4), {"b", 10, Awarded{5}, 0.5}});
  EXPECT_EQ(grade.score(), 5.5);
  EXPECT_EQ(grade.raw_score(), 5.5);
  EXPECT_EQ(grade.max_score(), 9);
  EXPECT_EQ(grade.penalty(), 0);
}

TEST(Grade, AnItemWithoutAScoreLeavesNoScoreUnlessOverridden) {
  const std::vector<Item> items = {marked("a", 3, 4), marked("b", std::nullopt, 6)};
  const ScoreRule only_a{.group = "a"};
  EXPECT_EQ(make_grade(items).score(), std::nullopt);
  EXPECT_EQ(make_grade(items).max_score(), 10);
  EXPECT_EQ(make_grade(items, {.combine = &only_a}).score(), std::nullopt);
  EXPECT_EQ(make_grade(items, late_by(50)).score(), std::nullopt);
  EXPECT_EQ(make_grade(items, late_by(50, 7)).score(), 7);
  EXPECT_EQ(make_grade(items, late_by(50, 7)).raw_score(), std::nullopt);
}

TEST(Grade, LatenessTakesAShareOfWhatWasEarnedAndAnOverrideReplacesIt) {
  const Grade late = awarded_grade(80, 100, late_by(25));
  EXPECT_EQ(late.score(), 60);
  EXPECT_EQ(late.penalty(), 20);
  EXPECT_EQ(late.raw_score(), 80);
  const Grade set = awarded_grade(80, 100, late_by(25, 0));
  EXPECT_EQ(set.score(), 0);
  EXPECT_EQ(set.penalty(), 0);
  EXPECT_EQ(set.raw_score(), 80);
}

TEST(Grade, FullMarksEqualTheMaximum) {
  const Grade third = awarded_grade(100.0 / 3, 100.0 / 3);
  EXPECT_EQ(third.score(), third.max_score());
}

TEST(ScoreRules, CombineInFourWays) {
  EXPECT_EQ(under_rule(over_all({.combine = Combine::sum})), std::pair(40.0, 60.0));
  EXPECT_EQ(under_rule(over_all({.combine = Combine::average})), std::pair(13.333333, 20.0));
  EXPECT_EQ(under_rule(over_all({.combine = Combine::min})), std::pair(0.0, 10.0));
  EXPECT_EQ(under_rule(over_all({.combine = Combine::max})), std::pair(30.0, 30.0));
}

TEST(ScoreRules, AcceptStopAndReplaceScores) {
  EXPECT_EQ(under_rule(over_all({.accept = Accept::if_all})), std::pair(0.0, 60.0));
  EXPECT_EQ(under_rule(over_all({.accept = Accept::if_any})), std::pair(40.0, 60.0));
  EXPECT_EQ(under_rule(over_all({.stops_at_failure = true})), std::pair(10.0, 60.0));
  EXPECT_EQ(under_rule(over_all({.flat_score = 7})), std::pair(7.0, 7.0));
  EXPECT_EQ(under_rule(over_all({.full_marks = 50})), std::pair(40.0, 50.0));
}

TEST(ScoreRules, NestAndLeaveOutGroupsThatWereNotChosen) {
  const ScoreRule worst{.parts = {{.group = "a"}, {.group = "absent"}, {.group = "b"}},
                        .combine = Combine::min};
  const ScoreRule unused{.parts = {{.group = "absent"}}, .flat_score = 1000};
  EXPECT_EQ(under_rule({.parts = {worst, unused, {.group = "c"}}}), std::pair(35.0, 40.0));
  const ScoreRule failed = over_all({.accept = Accept::if_all});
  EXPECT_EQ(under_rule({.parts = {failed, {.group = "c"}}, .stops_at_failure = true}).first, 0);
}

TEST(Totals, AgreeWithPlainArithmeticOnRandomStudents) {
  std::mt19937 random(8);
  const auto up_to = [&](unsigned most) { return static_cast<double>(random() % (most + 1)); };
  for (int round = 0; round < 300; ++round) {
    std::vector<ClassProblem> problems;
    std::vector<Result> results;
    double raw = 0;
    double lost = 0;
    double most = 0;
    for (auto left = 1 + random() % 5; left > 0; --left) {
      const double weight = up_to(9) / 3;
      const double score = up_to(70) / 7;
      const double percent = up_to(100);
      problems.push_back({.weight = weight, .max_score = 10});
      results.push_back({.grade = awarded_grade(score, 10, late_by(percent))});
      raw += weight * score;
      lost += weight * score * percent / 100;
      most += weight * 10;
    }
    const Grade total = total_grade(problems, results);
    ASSERT_NEAR(total.raw_score().value(), raw, 1e-4);
    ASSERT_NEAR(total.penalty(), lost, 1e-4);
    ASSERT_NEAR(total.score().value(), raw - lost, 1e-4);
    ASSERT_NEAR(total.max_score(), most, 1e-4);
    ASSERT_EQ(total.max_score(), max_total(problems));
  }
}

TEST(Totals, AWeightMultipliesTheProblemAndItsGroups) {
  const Result result = weighted(
      {.grade = awarded_grade(30, 100),
       .groups = {{.grade = awarded_grade(30, 40)}, {.grade = awarded_grade(std::nullopt, 60)}}},
      0.1);
  EXPECT_EQ(result.grade.score(), 3);
  EXPECT_EQ(result.grade.max_score(), 10);
  EXPECT_EQ(result.groups[0].grade.score(), 3);
  EXPECT_EQ(result.groups[1].grade.score(), std::nullopt);
  EXPECT_EQ(result.groups[1].grade.max_score(), 6);
}

TEST(Totals, AreScaledToTheColumnOfTheLms) {
  EXPECT_EQ(lms_points({.max_total = 200}, {.points = 10}, 150), 7.5);
  EXPECT_EQ(lms_points({.max_total = 0}, {.points = 10}, 0), 0);
}

}  // namespace
}  // namespace gauntlet::inline model
