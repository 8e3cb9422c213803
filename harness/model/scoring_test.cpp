#include "model/scoring.hpp"

#include <gtest/gtest.h>

namespace gauntlet::inline model {
namespace {

Group group_of(const std::string& name, double points, Scoring scoring,
               const std::vector<double>& weights) {
  Group group{.name = name, .points = points, .scoring = scoring};
  for (const double weight : weights) group.cases.push_back({.weight = weight});
  return group;
}

CaseResult passed(double credit = 1) { return {.verdict = Verdict::AC, .credit = credit}; }
CaseResult failed(Verdict verdict) { return {.verdict = verdict}; }

Result scored(std::vector<Group> groups, std::vector<std::vector<CaseResult>> cases) {
  Result result;
  score_result({.groups = std::move(groups)}, std::move(cases), result);
  return result;
}

TEST(Scoring, EachKindOfGroup) {
  const std::vector<CaseResult> cases = {passed(), passed(), failed(Verdict::WA)};
  EXPECT_EQ(scored({group_of("g", 10, Scoring::sum, {2, 3, 5})}, {cases}).grade.score(), 5);
  EXPECT_EQ(scored({group_of("g", 10, Scoring::pass_fail, {2, 3, 5})}, {cases}).grade.score(), 0);
  EXPECT_EQ(
      scored({group_of("g", 10, Scoring::min, {1, 1})}, {{passed(), passed(0.4)}}).grade.score(),
      4);
}

TEST(Scoring, ThirdsAddUpToFullMarks) {
  const Group third = group_of("g", 100.0 / 3, Scoring::sum, {1, 1, 1});
  const std::vector<CaseResult> all(3, passed());
  const Result result = scored({third, third, third}, {all, all, all});
  EXPECT_EQ(result.grade.score(), 100);
  EXPECT_EQ(result.grade.max_score(), 100);
}

TEST(Scoring, TheFirstFailureNamesTheVerdictUnlessTheJudgeFailed) {
  const Group group = group_of("g", 50, Scoring::sum, {1, 1});
  const std::vector<CaseResult> slow_then_wrong = {failed(Verdict::TLE), failed(Verdict::WA)};
  EXPECT_EQ(scored({group}, {slow_then_wrong}).verdict, Verdict::TLE);
  const Result broken = scored({group, group}, {slow_then_wrong, {passed(), failed(Verdict::JE)}});
  EXPECT_EQ(broken.verdict, Verdict::JE);
  EXPECT_EQ(broken.grade.score(), std::nullopt);
}

TEST(Scoring, AFailedPrerequisiteSkipsAllThatRestsOnIt) {
  std::vector<Group> groups = {
      group_of("a", 10, Scoring::pass_fail, {1}), group_of("b", 20, Scoring::pass_fail, {1}),
      group_of("c", 30, Scoring::pass_fail, {1}), group_of("d", 40, Scoring::pass_fail, {1})};
  groups[1].require_pass = {"a"};
  groups[2].require_pass = {"b"};
  const Result result = scored(groups, {{failed(Verdict::WA)}, {passed()}, {passed()}, {passed()}});
  EXPECT_EQ(result.groups[2].verdict, Verdict::SKIPPED);
  EXPECT_EQ(result.grade.score(), 40);
}

TEST(Scoring, ACompileErrorIsZeroAndAJudgeErrorIsNoScore) {
  const Problem problem{.groups = {group_of("g", 10, Scoring::min, {1})}};
  Result result;
  score_unjudged(problem, Verdict::CE, result);
  EXPECT_EQ(result.grade.score(), 0);
  score_unjudged(problem, Verdict::JE, result);
  EXPECT_EQ(result.grade.score(), std::nullopt);
  EXPECT_EQ(result.grade.max_score(), 10);
}

}  // namespace
}  // namespace gauntlet::inline model
