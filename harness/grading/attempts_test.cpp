#include "grading/attempts.hpp"

#include <gtest/gtest.h>

namespace gauntlet::grading {
namespace {

ProblemAttempt with_file(const std::string& name, bool late = false) {
  return {.match = Chosen{{.reason = name}}, .lateness = {.late = late}};
}

std::string counted(const std::vector<ProblemAttempt>& attempts, CountedAttempt rule) {
  std::vector<std::string> names;
  for (const ProblemAttempt& attempt : counted_attempts(attempts, rule).counted) {
    names.push_back(reason_of(attempt.match));
  }
  return join(names, " ");
}

TEST(Attempts, EachRuleChoosesAmongThoseWithAFile) {
  const std::vector<ProblemAttempt> attempts = {
      {Absent{"none"}}, with_file("a"), with_file("b"), with_file("c", true), {Doubtful{"doubt"}}};
  EXPECT_EQ(counted(attempts, CountedAttempt::first), "a");
  EXPECT_EQ(counted(attempts, CountedAttempt::last), "c");
  EXPECT_EQ(counted(attempts, CountedAttempt::last_on_time), "b");
  EXPECT_EQ(counted(attempts, CountedAttempt::best), "a b c");
  EXPECT_EQ(counted({with_file("a", true), with_file("b", true)}, CountedAttempt::last_on_time),
            "b");
}

TEST(Attempts, AFailureOfTheMachineOrADoubtIsNeverHidden) {
  EXPECT_EQ(counted({{Failed{"failed"}}, with_file("a")}, CountedAttempt::last), "failed");
  EXPECT_EQ(counted({{Doubtful{"doubt"}}, {Absent{"none"}}}, CountedAttempt::last), "doubt");
}

TEST(Attempts, ADoubtIsKeptWhereItsAttemptWouldHaveCounted) {
  const std::vector<ProblemAttempt> attempts = {with_file("a"),
                                                {Doubtful{"doubt"}, {.late = true}}};
  EXPECT_EQ(counted_attempts(attempts, CountedAttempt::last).passed_over.size(), 1U);
  EXPECT_EQ(counted_attempts(attempts, CountedAttempt::best).passed_over.size(), 1U);
  EXPECT_TRUE(counted_attempts(attempts, CountedAttempt::first).passed_over.empty());
  EXPECT_TRUE(counted_attempts(attempts, CountedAttempt::last_on_time).passed_over.empty());
}

}  // namespace
}  // namespace gauntlet::grading
