// The modes and rules that let a program print more than its answer.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "judge/compare/compare.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

constexpr Comparison kEnding{.mode = CompareMode::ending};
constexpr Comparison kNumbers{.mode = CompareMode::numbers};

using AnswersAndOutputs = std::vector<std::pair<std::string, std::string>>;

std::string judged(const std::string& answer, const std::string& output, const Comparison& rules) {
  TextSource source(output);
  const auto found = compare(source, Content::of_text(answer), rules);
  return found ? found->message : "right";
}

void expect_all(bool are_right, const Comparison& rules, const AnswersAndOutputs& pairs) {
  for (const auto& [answer, output] : pairs) {
    EXPECT_EQ(judged(answer, output, rules) == "right", are_right) << answer << " | " << output;
  }
}

TEST(Ending, APromptNeedsNoSpace) {
  expect_all(true, kEnding,
             {{"5\n", "a? b? Sum:5"},
              {"-5", "Sum:-5\r\n"},
              {"-5", "The sum is-5"},
              {"5", "Wait...5"},
              {"5", "Done.5"},
              {"5 6", "x=5\n6"},
              {"yes", "Prime?yes"},
              {"5", "结果是5"},
              {"是", "素数：是"},
              {"\xEF\xBB\xBF"
               "5\r\n",
               "> 5"},
              {"Sum: 5", "Numbers?Sum: 5"}});
}

TEST(Ending, NeverSplitsAWordOrANumber) {
  expect_all(false, kEnding,
             {{"5", "15"},
              {"5", "Sum:-5"},
              {"5", "Sum:+5"},
              {"5", "−5"},
              {"5", "1.5"},
              {"5", "Sum:.5"},
              {"5", "x5"},
              {".5", "1.5"},
              {".5", "-.5"},
              {"-5", "1e-5"},
              {"234", "1,234"},
              {"possible", "impossible"},
              {"prime", "non-prime"},
              {"tude", "étude"},
              {"是", "不是"},
              {"5 6", "5 x=6"},
              {"5", "5 done"},
              {"5", ""},
              {"5 6", "6"}});
  EXPECT_EQ(judged("1 2\n3\n", "Go\n1 7\n3\n", kEnding),
            "line 2: counting from the end, expected 2, got 7");
}

TEST(Ending, KeepsTheToleranceAndTheRuleForCase) {
  constexpr Comparison kLoose{
      .mode = CompareMode::ending, .ignore_case = true, .absolute_tolerance = 0.01};
  expect_all(true, kLoose, {{"3.14 CM", "Area:3.141 cm"}});
  expect_all(false, kLoose, {{"3.14", "Area:13.14"}, {"3.14", "Area:-3.14"}, {"0", "Area:5.001"}});
}

TEST(Numbers, CountByTheirValues) {
  expect_all(true, kNumbers,
             {{"5 7", "num1? num2? The sum is:5, and 7cm."},
              {"Total: 2.50", "$2.5"},
              {"0 500 0.5", "-0.0 5e2 +.50"},
              {"5", "Wait...5."},
              {"impossible", "a? impossible"}});
  expect_all(false, kNumbers,
             {{"5", "-5"},
              {"5", "is-5"},
              {"5", "−5"},
              {"1 5", "1.5"},
              {"5", ".5"},
              {"50", "5"},
              {"5", "5 5"},
              {"5", ""},
              {"NO", "YES"},
              {"NO", ""},
              {"123456789012345678901234567890", "123456789012345678901234567891"}});
  EXPECT_EQ(judged("1\n2\n", "a 1\nb\n", kNumbers), "line 3: expected 2, got no more numbers");
}

TEST(Prompts, NeverChangeWhetherTheNumbersAreRight) {
  const std::vector<std::string> prompts = {"",  "Sum:",  "Sum: ", "n1? ",
                                            "=", "Go...", "答：",  "\n"};
  std::mt19937 random(13);
  const auto number = [&] {
    return fmt::format("{}", (static_cast<int>(random() % 61) - 30) / 2.0);
  };
  int right = 0;
  for (int round = 0; round < 20000; ++round) {
    const std::string answer = number();
    const std::string printed = number();
    const std::string output = prompts[random() % prompts.size()] + printed + "\n";
    for (const Comparison& rules : {kEnding, kNumbers}) {
      ASSERT_EQ(judged(answer, output, rules) == "right", answer == printed)
          << answer << " | " << output;
    }
    right += answer == printed ? 1 : 0;
  }
  EXPECT_GT(right, 100);
}

TEST(Prompts, AnyBytesEqualThemselves) {
  constexpr std::string_view kLetters = "05.-+eEx \n\r\xE2\x88\x92\xFF";
  std::mt19937 random(14);
  for (int round = 0; round < 20000; ++round) {
    std::string text(random() % 9, ' ');
    for (char& byte : text) byte = kLetters[random() % kLetters.size()];
    for (const Comparison& rules : {kEnding, kNumbers}) {
      ASSERT_EQ(judged(text, text, rules), "right") << text;
      ASSERT_NE(judged(text + " 7", text + " 8", rules), "right") << text;
    }
  }
}

std::string by_rule(const std::string& text, const TextRule& rule, const Comparison& rules = {}) {
  const auto found = check_text(text, rule, rules, "it");
  return found ? found->message : "right";
}

TEST(TextRule, EveryPartMustHold) {
  const TextRule rule{.contains = {"a.b"}, .matches = {"^5$"}, .lacks = {"e(rr)+"}};
  EXPECT_EQ(by_rule("a.b\r\n5\r\n\xFF", rule), "right");
  EXPECT_EQ(by_rule("axb\n5\n", rule), R"(it must contain "a.b", but it is "axb\n5\n")");
  EXPECT_EQ(by_rule("a.b 5", rule), R"(it must match the pattern "^5$", but it is "a.b 5")");
  EXPECT_EQ(by_rule("a.b\n5\nerror", rule), R"(it must not contain "err")");
  EXPECT_EQ(by_rule("A.B\n5", rule, {.ignore_case = true}), "right");
}

TEST(TextRule, APatternThatBacktracksElsewhereStillEnds) {
  EXPECT_NE(by_rule(std::string(100000, 'a'), {.matches = {"(a+)+b"}}), "right");
}

}  // namespace
}  // namespace gauntlet::judge
