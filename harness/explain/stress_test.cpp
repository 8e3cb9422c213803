#include <gtest/gtest.h>

#include <random>

#include "explain/crash_site.hpp"
#include "explain/generic_steps.hpp"
#include "explain/layout.hpp"
#include "explain/replay_text.hpp"
#include "explain/shape.hpp"
#include "explain/symptoms.hpp"

namespace gauntlet::explain {
namespace {

bool is_offered(const std::string& input, const std::string& wanted) {
  return offer_generic_steps(input, [&](const std::string& step) { return step == wanted; });
}

TEST(GenericSteps, KeepCountsInStepWithWhatTheyCount) {
  EXPECT_TRUE(is_offered("3\n5 6 7\n", "2\n5 7\n"));
  EXPECT_TRUE(is_offered("3 5 6 7\n", "2 5 7\n"));
  EXPECT_TRUE(is_offered("3\n1 2\n3 4\n5 6\n", "2\n1 2\n5 6\n"));
  EXPECT_TRUE(is_offered("3\n1 2 3\n4 5 6\n", "2\n1 3\n4 6\n"));
  EXPECT_TRUE(is_offered("2\n2\n1 2\n3\n4 5 6\n", "1\n3\n4 5 6\n"));
  EXPECT_TRUE(is_offered("3 1\n#..\n.#.\n..#\n-1 -1\n", "2 1\n#.\n.#\n-1 -1\n"));
  EXPECT_TRUE(is_offered("4\nabcd\n", "2\nad\n"));
}

TEST(GenericSteps, LowerANumberToItsThresholdInFewSteps) {
  std::string input = "-1000000000\n";
  int steps = 0;
  while (offer_generic_steps(std::string(input), [&](const std::string& step) {
    const bool fails = parse_integer(trim(step)).value_or(0) <= -31337;
    if (fails) input = step;
    return fails;
  })) {
    ++steps;
  }
  EXPECT_EQ(input, "-31337\n");
  EXPECT_LT(steps, 40);
}

TEST(GenericSteps, NeverGrowAnInput) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces = {"0 ", "1 ", "2 ", "3 ", "-9223372036854775808 ",
                                           "#.", "é",  "\n", "\n"};
  for (int round = 0; round < 300; ++round) {
    std::string input;
    for (auto i = random() % 14; i > 0; --i) input += pieces[random() % pieces.size()];
    const std::string tidy = text_of(layout_of(input));
    offer_generic_steps(input, [&](const std::string& step) {
      EXPECT_LE(step.size(), tidy.size());
      EXPECT_NE(step, tidy);
      return false;
    });
  }
}

TEST(InputShape, TiesCountsAndRanges) {
  const InputShape list({"3 2\n5 6 7\n", "2 2\n9 1\n", "4 1\n8 8 2 30\n"});
  EXPECT_TRUE(list.fits("1 1\n1\n"));
  EXPECT_FALSE(list.fits("2 1\n1\n"));
  EXPECT_FALSE(list.fits("1 2\n1\n"));
  EXPECT_FALSE(list.fits("1 1\n0\n"));
  EXPECT_FALSE(list.fits("1 1\n"));

  const InputShape graph({"3 2\n1 2\n2 3\n", "5 1\n4 5\n", "4 3\n1 4\n2 4\n1 3\n"});
  EXPECT_TRUE(graph.fits("2 1\n1 2\n"));
  EXPECT_FALSE(graph.fits("2 1\n1 3\n"));
  EXPECT_FALSE(graph.fits("3 2\n1 2\n"));
  EXPECT_FALSE(graph.fits("2 1\n1\n"));
}

TEST(InputShape, KeepsASizeThatNeverVaries) {
  const InputShape shape({"3\n5 6 7\n", "3\n1 9 4\n"});
  EXPECT_TRUE(shape.fits("3\n1 1 1\n"));
  EXPECT_FALSE(shape.fits("1\n1 1 1\n"));
  EXPECT_FALSE(shape.fits("3\n1\n"));
}

// Pairs of expected and actual output.
std::string diagnosis_of(const std::vector<std::pair<std::string, std::string>>& outputs) {
  std::vector<Trial> trials;
  trials.reserve(outputs.size());
  for (const auto& [expected, actual] : outputs) {
    trials.push_back(
        {"", expected, actual, {.verdict = expected == actual ? Verdict::AC : Verdict::WA}});
  }
  return general_diagnosis(trials);
}

TEST(Symptoms, AreNamed) {
  EXPECT_TRUE(
      contains(diagnosis_of({{"2\n", "n? Total=2."}, {"7\n", "n? Total=7."}}), "extra text"));
  EXPECT_TRUE(contains(diagnosis_of({{"2\n7\n", "27"}}), "spaces and line ends"));
  EXPECT_EQ(diagnosis_of({{"1 11\n", "11 1\n"}}), "");
  EXPECT_TRUE(contains(diagnosis_of({{"2\n", "row 2\n2\n"}, {"7\n", "row 1\n7\n"}}), "extra text"));
  EXPECT_TRUE(contains(diagnosis_of({{"2\n", "请输入2\n"}, {"7\n", "请输入7\n"}}), "extra text"));
  EXPECT_TRUE(contains(diagnosis_of({{"1\n", "1\n"}, {"1 2\n2 1\n", "2 1 \n1 2 \n"}}), "order"));
  EXPECT_TRUE(contains(diagnosis_of({{"5", "5"}, {"1 2147483648", "1 -2147483648"}}), "32 bits"));
  EXPECT_TRUE(contains(diagnosis_of({{"0", "1"}, {"5", "6"}, {"1 8", "2 9"}}), "1 too large"));
}

TEST(Symptoms, AreNotGuessed) {
  EXPECT_EQ(diagnosis_of({{"2\n", "Total=2"}, {"7\n", "Total=8"}}), "");
  EXPECT_EQ(diagnosis_of({{"2\n", "2\n3\n"}, {"7\n", "1\n7\n"}}), "");
  EXPECT_EQ(diagnosis_of({{"2\n", "row 2\n5\n"}, {"7\n", "row 7\n5\n"}}), "");
  EXPECT_EQ(diagnosis_of({{"0", "1"}, {"5", "6"}}), "");
  EXPECT_EQ(diagnosis_of({{"0", "1"}, {"5", "6"}, {"8", "9"}, {"3", "3"}}), "");
  EXPECT_EQ(diagnosis_of({{"2147483648", "-2147483648"}, {"5", "4"}}), "");
  EXPECT_EQ(diagnosis_of({{"-1", "4294967295"}}), "");
}

TEST(CrashSite, NamesTheStudentsLineAndNoData) {
  const source::Sources sources{.files = {{"lab.cpp", "int a[3];\n  a[n] = 1;\n"}}};
  EXPECT_EQ(
      describe_sanitizer_report("lab.cpp:2:5: runtime error: index 777 out of bounds", sources),
      "The program goes wrong at line 2 (`a[n] = 1;`): an array index is out of bounds.");
  EXPECT_TRUE(contains(describe_sanitizer_report("ERROR: AddressSanitizer: heap-use-after-free\n"
                                                 "at /usr/include/vector.h:9\nat /tmp/lab.cpp:1\n",
                                                 sources),
                       "line 1 "));
  EXPECT_EQ(describe_sanitizer_report("Segmentation fault", sources), "");
}

TEST(ReplayText, HoldsAnyBytes) {
  std::mt19937 random(2);
  const std::string alphabet("\\nx0a-\n\r\xff\0 '", 12);
  for (int round = 0; round < 2000; ++round) {
    std::string input;
    for (auto i = random() % 9; i > 0; --i) input += alphabet[random() % alphabet.size()];
    EXPECT_EQ(unescape_input(escape_input(input)), input);
  }
  EXPECT_EQ(unescape_input("a\\q\\x4"), "a\\q\\x4");
}

}  // namespace
}  // namespace gauntlet::explain
