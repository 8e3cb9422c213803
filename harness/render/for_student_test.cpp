#include "render/for_student.hpp"

#include <gtest/gtest.h>

#include "render/examples_test.hpp"
#include "render/yaml_report.hpp"

namespace gauntlet::render {
namespace {

TEST(ForStudent, HidesSecretsAndTimingsAtEveryStage) {
  for (const Stage stage : {Stage::provisional, Stage::final}) {
    const std::string yaml = to_yaml({.results = {for_student(result_with_every_reveal(), stage)}});
    EXPECT_FALSE(contains(yaml, "SECRET")) << yaml;
    EXPECT_FALSE(contains(yaml, "777")) << yaml;
    EXPECT_TRUE(contains(yaml, "actual: \"shown!\"")) << yaml;
    EXPECT_TRUE(contains(yaml, "{name: \"first\", verdict: \"WA\"}")) << yaml;
  }
}

TEST(ForStudent, TheFinalGradeCountsEveryGroup) {
  const Result shown = for_student(result_with_every_reveal());
  EXPECT_EQ(shown.grade.score(), 20);
  EXPECT_EQ(shown.groups.back().grade.score(), 5);
}

TEST(ForStudent, AWithheldGroupLeavesNoTraceOfItsOutcome) {
  Result passed = result_with_every_reveal();
  passed.verdict = Verdict::AC;
  for (GroupResult& group : passed.groups) group.verdict = Verdict::AC;
  Result failed = passed;
  failed.verdict = failed.groups.back().verdict = Verdict::TLE;
  failed.groups.back().grade = awarded_grade(0, 25);
  failed.grade = awarded_grade(15, 100);
  failed.diagnosis = "too slow";
  failed.notes = {"a hint"};

  const Result shown = for_student(failed, Stage::provisional);
  EXPECT_EQ(to_yaml({.results = {shown}}),
            to_yaml({.results = {for_student(passed, Stage::provisional)}}));
  EXPECT_EQ(shown.grade.score(), 15);
  EXPECT_EQ(shown.grade.max_score(), 75);
}

TEST(ForStudent, AJudgeErrorHasNoScoreAndQuotesNoChecker) {
  Result result = result_with_every_reveal();
  result.verdict = result.groups[0].cases[0].verdict = Verdict::JE;
  result.message = result.groups[0].cases[0].message = "SECRET";
  result.grade = awarded_grade({}, 100);
  const Result shown = for_student(result, Stage::provisional);
  EXPECT_EQ(shown.verdict, Verdict::JE);
  EXPECT_FALSE(shown.grade.score());
  EXPECT_FALSE(contains(to_yaml({.results = {shown}}), "SECRET"));
}

}  // namespace
}  // namespace gauntlet::render
