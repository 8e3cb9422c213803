// Which run of a case counts.
#include "judge/attempt.hpp"
#include "judge/scripted_executor_test.hpp"

#include <csignal>

namespace gauntlet::judge {
namespace {

using exec::Ending;

Scene right_after(double seconds) { return {"3\n", {.cpu_seconds = seconds}}; }
Scene stopped_by(Ending ending) { return {"", {.ending = ending, .cpu_seconds = 0.1}}; }
Scene killed_by(int signal) { return {"", {.ending = Ending::signalled, .code = signal}}; }

class Repeats : public ScriptedJudge {
 protected:
  // The limit is one second. A run past the end of `scenes` is a JE.
  CaseResult settle(const std::vector<Scene>& scenes) {
    executor.runs = executor.turns_alone = 0;
    executor.script = [&](const exec::Command& /*command*/) {
      return scenes.at(executor.runs - 1);
    };
    const Case test = case_like({}, "a", Content::of_text("1 2\n"), Content::of_text("3\n"));
    CaseResult result = settle_case({context, program, test}, nullptr);
    EXPECT_EQ(executor.runs, std::ssize(scenes));
    return result;
  }
};

TEST_F(Repeats, AClearResultNeedsOneRun) {
  EXPECT_EQ(settle({right_after(0.5)}).verdict, Verdict::AC);
  EXPECT_EQ(settle({{"4\n", {.cpu_seconds = 0.99}}}).verdict, Verdict::WA);
  EXPECT_EQ(settle({stopped_by(Ending::cpu_limit)}).verdict, Verdict::TLE);
  EXPECT_EQ(settle({stopped_by(Ending::memory_limit)}).verdict, Verdict::MLE);
  EXPECT_EQ(settle({stopped_by(Ending::output_limit)}).verdict, Verdict::OLE);
  EXPECT_EQ(settle({killed_by(SIGSEGV)}).verdict, Verdict::RTE);
  EXPECT_EQ(settle({{"3\n", {.code = 1}}}).verdict, Verdict::RTE);
  EXPECT_EQ(executor.turns_alone, 0);
}

TEST_F(Repeats, ARunJustOverTheLimitIsRepeatedAlone) {
  const CaseResult result = settle({right_after(1.2), right_after(0.8)});
  EXPECT_EQ(result.verdict, Verdict::AC);
  EXPECT_EQ(result.cpu_ms, 800);
  EXPECT_TRUE(result.repeated_alone);
  EXPECT_EQ(executor.turns_alone, 1);
}

TEST_F(Repeats, ThreeRunsOverTheLimitAreTooSlow) {
  EXPECT_EQ(settle({right_after(1.2), right_after(1.05), right_after(1.05)}).verdict, Verdict::TLE);
  EXPECT_EQ(settle({right_after(1.2), stopped_by(Ending::cpu_limit)}).verdict, Verdict::TLE);
}

TEST_F(Repeats, ARunWithinTheLimitIsNeverReplacedByASlowOne) {
  EXPECT_EQ(settle({right_after(0.95), right_after(1.05)}).verdict, Verdict::AC);
}

TEST_F(Repeats, TheWallClockCountsOnlyIfTheProgramHadItsCore) {
  Scene sleeps{"", {.ending = Ending::wall_limit, .wall_seconds = 4}};
  EXPECT_EQ(settle({sleeps}).verdict, Verdict::TLE);
  sleeps.facts.waiting_seconds = 2;
  EXPECT_EQ(settle({sleeps, right_after(0.1)}).verdict, Verdict::AC);
}

TEST_F(Repeats, ASignalFromOutsideIsNotTheStudentsFault) {
  EXPECT_EQ(settle({killed_by(SIGTERM), right_after(0.1)}).verdict, Verdict::AC);
  EXPECT_EQ(settle(std::vector(3, killed_by(SIGTERM))).verdict, Verdict::RTE);
  EXPECT_EQ(settle({killed_by(SIGKILL), right_after(0.1)}).verdict, Verdict::AC);
  EXPECT_EQ(settle(std::vector(3, killed_by(SIGKILL))).verdict, Verdict::JE);
  EXPECT_EQ(settle(std::vector(3, Scene{"", {.disk_full = true}})).verdict, Verdict::JE);
}

}  // namespace
}  // namespace gauntlet::judge
