// What a checker's exit code and files mean.
#include <limits>

#include "judge/check.hpp"
#include "judge/scripted_executor_test.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

using enum CheckerConvention;
using enum CheckerScores::Mode;

class Checkers : public ScriptedJudge {
 protected:
  // "AC 0.5", "WA" or "JE".
  std::string outcome(const Scene& scene, CheckerConvention convention, CheckerScores scores = {}) {
    test.check.checker = Checker{.convention = convention};
    test.check.scores = scores;
    context.checker = compile::Program{.arguments = {"/checker"}};
    executor.script = [&](const exec::Command& /*command*/) { return scene; };
    const Assessment found = check_output(context, test, Content::of_text("3\n"));
    const bool accepted = found.verdict == Verdict::AC;
    return name_of(found.verdict) + (accepted ? " " + format_number(found.credit) : "");
  }

  std::string with_file(int code, const std::string& name, const std::string& text,
                        CheckerScores scores) {
    return outcome({"", {.code = code}, {{"feedback/" + name + ".txt", text}}}, icpc, scores);
  }

  Case test;
};

TEST_F(Checkers, EachConventionHasItsExitCodes) {
  const auto codes = [&](CheckerConvention convention) {
    std::vector<std::string> outcomes;
    for (const int code : {0, 1, 2, 3, 42, 43}) {
      outcomes.push_back(outcome({"", {.code = code}}, convention));
    }
    return join(outcomes, ", ");
  };
  EXPECT_EQ(codes(icpc), "JE, JE, JE, JE, AC 1, WA");
  EXPECT_EQ(codes(testlib), "AC 1, WA, WA, JE, JE, JE");
  EXPECT_EQ(codes(hustoj), "AC 1, WA, WA, WA, WA, WA");
  EXPECT_EQ(codes(qduoj), "AC 1, WA, JE, JE, JE, JE");
}

TEST_F(Checkers, ACrashRejectsNobody) {
  for (const CheckerConvention convention : {icpc, testlib, hustoj, qduoj}) {
    EXPECT_EQ(outcome({"", {.ending = exec::Ending::signalled, .code = 11}}, convention), "JE");
    EXPECT_EQ(outcome({"", {.code = 1, .error_output = "Traceback (most recent call last):"}},
                      convention),
              "JE");
  }
}

TEST_F(Checkers, AReasonOnStandardOutputIsKept) {
  const auto heard = [&](const Scene& scene, CheckerConvention convention) {
    outcome(scene, convention);
    return check_output(context, test, Content::of_text("3\n"));
  };
  for (const CheckerConvention convention : {icpc, testlib, hydro, hustoj, qduoj}) {
    const int rejects = convention == icpc ? 43 : 1;
    EXPECT_EQ(heard({"too long\n", {.code = rejects}}, convention).message, "too long");
    const Assessment both = heard({"a log", {.code = rejects, .error_output = "odd"}}, convention);
    EXPECT_EQ(both.message, "odd");
    EXPECT_EQ(both.judge_message, "a log");
    EXPECT_EQ(heard({"fine", {.code = rejects - 1}}, convention).message, "");
  }
  EXPECT_TRUE(contains(heard({"too long", {.code = 1}}, icpc).message, "it printed: too long"));
  EXPECT_EQ(outcome({"score(40)", {.code = 1}}, hydro), "WA");
}

TEST_F(Checkers, TestlibPointsAreFromZeroToOne) {
  const auto says = [&](const char* text) {
    return outcome({"", {.code = 7, .error_output = text}}, testlib);
  };
  EXPECT_EQ(says("points 0.25 close"), "AC 0.25");
  EXPECT_EQ(says("points 0"), "WA");
  EXPECT_EQ(says("points 25"), "JE");
}

TEST_F(Checkers, HydroMarksArePercentages) {
  const auto says = [&](int code, const char* text) {
    return outcome({"", {.code = code, .error_output = text}}, hydro);
  };
  EXPECT_EQ(says(7, "points 25 close"), "AC 0.25");
  EXPECT_EQ(says(7, "points 0.25 close"), "AC 0.25");
  EXPECT_EQ(says(7, "points 101"), "JE");
  EXPECT_EQ(says(0, "ok score(40) the count is right"), "AC 0.4");
  EXPECT_EQ(says(0, "ok score(0)"), "WA");
  EXPECT_EQ(says(0, "ok status(2)"), "JE");
  EXPECT_EQ(says(1, "wrong answer found 'score(100)'"), "WA");
}

TEST_F(Checkers, AMultiplierCountsWhateverElseTheCaseSays) {
  EXPECT_EQ(with_file(42, "score_multiplier", "0.5", {}), "AC 0.5");
  test.run.arguments = {"-v"};
  test.limits.time_seconds = 2;
  test.origin.own_time = true;
  EXPECT_EQ(with_file(42, "score_multiplier", "0.5", {}), "AC 0.5");
  EXPECT_EQ(with_file(42, "score_multiplier", "1.5", {}), "JE");
}

TEST_F(Checkers, PointsFollowTheModeOfTheCase) {
  EXPECT_EQ(with_file(42, "score", "5", {refused, 10}), "JE");
  EXPECT_EQ(with_file(43, "score", "5", {refused, 10}), "JE");
  EXPECT_EQ(with_file(42, "score", "5", {undeclared, 10}), "JE");
  EXPECT_EQ(with_file(43, "score", "5", {undeclared, 10}), "WA");
  EXPECT_EQ(with_file(42, "score", "5", {lenient, 10}), "AC 0.5");
  EXPECT_EQ(with_file(43, "score", "5", {lenient, 10}), "WA");
  EXPECT_EQ(with_file(42, "score", "5", {lenient, 0}), "AC 1");
  EXPECT_EQ(with_file(42, "score", "5", {strict, 10}), "AC 0.5");
  EXPECT_EQ(with_file(43, "score", "5", {strict, 10}), "JE");
  EXPECT_EQ(with_file(42, "score", "5", {strict, 0}), "JE");
}

TEST_F(Checkers, PointsHaveTheirRangeAndDefault) {
  constexpr double kUnbounded = std::numeric_limits<double>::infinity();
  EXPECT_EQ(with_file(42, "score", "11", {strict, 10}), "JE");
  EXPECT_EQ(with_file(42, "score", "ten", {strict, 10}), "JE");
  EXPECT_EQ(with_file(42, "score", "20", {strict, 10, kUnbounded}), "AC 2");
  EXPECT_EQ(outcome({"", {.code = 42}}, icpc, {strict, 10, kUnbounded}), "JE");
  EXPECT_EQ(outcome({"", {.code = 42}}, icpc, {lenient, 10, 10, 2}), "AC 0.2");
}

}  // namespace
}  // namespace gauntlet::judge
