#include "model/scoring.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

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

TEST(Scoring, PartialMarksNeitherPassAGroupNorMeetARequirement) {
  const Result strict = scored({group_of("g", 10, Scoring::pass_fail, {1})}, {{passed(0.9)}});
  EXPECT_EQ(strict.verdict, Verdict::WA);
  EXPECT_EQ(strict.grade.score(), 0);

  std::vector<Group> groups = {group_of("a", 10, Scoring::sum, {1}),
                               group_of("b", 20, Scoring::sum, {1})};
  groups[1].require_pass = {"a"};
  const Result result = scored(groups, {{passed(0.9)}, {passed()}});
  EXPECT_EQ(result.groups[1].message, "needs group 'a' to pass");
  EXPECT_EQ(result.grade.score(), 9);
}

TEST(Scoring, ARuleSeesWhetherTheFirstOrAnyCasePassed) {
  Problem problem{.groups = {group_of("g", 10, Scoring::sum, {1, 1})}};
  const auto score = [&](ScoreRule::Accept accept, bool stops) {
    problem.total = ScoreRule{.group = "g", .accept = accept, .stops_at_failure = stops};
    Result result;
    score_result(problem, {{failed(Verdict::WA), passed()}}, result);
    return result.grade.score();
  };
  EXPECT_EQ(score(ScoreRule::Accept::if_any, false), 5);
  EXPECT_EQ(score(ScoreRule::Accept::if_any, true), 0);
  EXPECT_EQ(score(ScoreRule::Accept::if_all, false), 0);
}

bool is_fully_right(const CaseResult& result) {
  return result.verdict == Verdict::AC && result.credit == 1;
}

// The rules for one group, written down as the manual states them.
double naive_score(const Group& group, const std::vector<CaseResult>& cases) {
  if (group.scoring == Scoring::pass_fail) {
    return std::ranges::all_of(cases, is_fully_right) ? group.points : 0;
  }
  std::vector<double> credits;
  for (const CaseResult& result : cases) {
    credits.push_back(result.credit);
    if (result.verdict == Verdict::AC || group.on_failure == OnFailure::go_on) continue;
    if (group.on_failure == OnFailure::forfeit) return 0;
    break;
  }
  credits.resize(cases.size());
  if (group.scoring == Scoring::min) return group.points * std::ranges::min(credits);
  if (group.scoring == Scoring::max) return group.points * std::ranges::max(credits);
  std::vector<double> weights;
  for (const auto& test : group.cases) weights.push_back(test.weight);
  return group.points * std::inner_product(credits.begin(), credits.end(), weights.begin(), 0.0) /
         std::accumulate(weights.begin(), weights.end(), 0.0);
}

Group random_group(std::mt19937& random, const std::string& name, std::vector<CaseResult>& cases) {
  std::vector<double> weights;
  for (auto left = 1 + random() % 4; left > 0; --left) {
    weights.push_back(static_cast<double>(1 + random() % 5));
    const std::vector<CaseResult> choices = {passed(),
                                             passed(),
                                             passed(),
                                             passed(),
                                             passed(0.25),
                                             failed(Verdict::TLE),
                                             {.verdict = Verdict::WA, .credit = 0.5}};
    cases.push_back(choices[random() % choices.size()]);
  }
  Group group = group_of(name, static_cast<double>(random() % 50),
                         static_cast<Scoring>(random() % 4), weights);
  group.on_failure = static_cast<OnFailure>(random() % 3);
  return group;
}

TEST(Scoring, AgreesWithANaiveVersionOnRandomProblems) {
  std::mt19937 random(9);
  for (int round = 0; round < 2000; ++round) {
    std::vector<Group> groups;
    std::vector<std::vector<CaseResult>> cases(4);
    std::vector<bool> is_met;
    double expected = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      Group& group = groups.emplace_back(random_group(random, std::to_string(i), cases[i]));
      bool runs = true;
      for (std::size_t earlier = 0; earlier < i; ++earlier) {
        if (random() % 4 != 0) continue;
        group.require_pass.push_back(groups[earlier].name);
        runs = runs && is_met[earlier];
      }
      is_met.push_back(runs && std::ranges::all_of(cases[i], is_fully_right));
      if (runs) expected += naive_score(group, cases[i]);
    }
    ASSERT_NEAR(scored(groups, cases).grade.score().value(), expected, 1e-5) << round;
  }
}

TEST(Scoring, CasesAfterTheOneThatSettlesAGroupCannotChangeItsScore) {
  std::mt19937 random(10);
  int settled = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<CaseResult> cases;
    const Group group = random_group(random, "g", cases);
    const std::optional<double> with_all = scored({group}, {cases}).grade.score();
    const auto last = std::ranges::find_if(
        cases, [&](const CaseResult& result) { return settles_group(group, result); });
    if (last == cases.end()) continue;
    ++settled;
    std::fill(last + 1, cases.end(), CaseResult{});
    ASSERT_EQ(scored({group}, {cases}).grade.score(), with_all) << round;
  }
  EXPECT_GT(settled, 500);
}

}  // namespace
}  // namespace gauntlet::inline model
