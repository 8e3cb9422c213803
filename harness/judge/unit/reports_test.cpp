#include "judge/unit/reports.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gauntlet::judge {
namespace {

std::string random_report(std::mt19937& random) {
  const std::vector<std::string> pieces = {
      "passed", "failed", "missing", "scored ", "test", "fault", "\n",   "\n", "\t", "\t",
      "0.5",    "-1",     "nan",     "2",       " ",    "\"",    "\xff", "\r", "a",  "1e999"};
  std::string text;
  for (auto left = random() % 12; left > 0; --left) text += pieces[random() % pieces.size()];
  return text;
}

TEST(UnitReports, OnlyAPassOrAScoreEarnsCredit) {
  std::mt19937 random(13);
  for (int round = 0; round < 20000; ++round) {
    const std::string text = random_report(random);
    const TestOutcome outcome = read_outcome(text).value_or(TestOutcome{Verdict::RTE, 0});
    ASSERT_TRUE(outcome.credit >= 0 && outcome.credit <= 1) << text;
    ASSERT_EQ(outcome.credit > 0, outcome.verdict == Verdict::AC) << text;
    ASSERT_TRUE(outcome.credit == 0 || text.starts_with("passed\n") || text.starts_with("scored "));
  }
}

TEST(UnitReports, AScoreIsKeptWithinTheWeight) {
  const auto credit = [](const char* text) {
    return read_outcome(text).value_or(TestOutcome{.credit = -1}).credit;
  };
  EXPECT_EQ(credit("scored 0.25\n"), 0.25);
  EXPECT_EQ(credit("scored 1.5\n"), 1);
  EXPECT_EQ(credit("scored -1\n"), 0);
  EXPECT_FALSE(read_outcome("passed"));
}

TEST(UnitReports, AListHasUsableWeightsOrAFault) {
  std::mt19937 random(13);
  for (int round = 0; round < 20000; ++round) {
    const Listing listing =
        read_listing("test\tid\tfirst\t3\ntest\tid\tsecond\t" + random_report(random));
    if (listing.fault) continue;
    ASSERT_GE(listing.tests.size(), 2U);
    ASSERT_EQ(listing.tests[0].weight, 3);
    for (const ListedTest& test : listing.tests) ASSERT_GE(test.weight.value_or(-1), 0);
  }
}

}  // namespace
}  // namespace gauntlet::judge
