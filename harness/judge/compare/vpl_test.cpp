#include <gtest/gtest.h>

#include <random>

#include "judge/compare/compare.hpp"
#include "support/text.hpp"

namespace gauntlet::judge {
namespace {

bool passes_as(const Comparison& rules, const std::string& answer, const std::string& output) {
  TextSource source(output);
  return !compare(source, Content::of_text(answer), rules);
}

struct VplExample {
  const char* answer;
  const char* output;
  bool passes;
};

// Moodle VPL's own evaluator gives each of these results.
constexpr VplExample kVplExamples[] = {
    {"8", "Your number: 8\n", true},
    {"8", "Enter 1 number: 8", false},
    {"* 8", "Enter 1 number: 8", true},
    {"8", "8.0", false},
    {"8.0", "8", true},
    {"2.5", "2.50024", true},
    {"2.5", "2.5003", false},
    {"8", "sum - 8", false},
    {"8", "It is 8.", false},
    {"", "no number", true},
    {"Is PRIME", "7 is, prime!\r\n", true},
    {"prime", "primes", false},
    {"\"a b\"", "a b\n", true},
    {"\"a b\"", "a b\n\n", false},
    {"\"a b\"", "x a b", false},
    {"*\"a b\"", "xa b", true},
    {"/^b$/", "a\nb\n", false},
    {"/^B$/mi", "a\nb\n", true},
    {"/a.b/", "a\nb", true},
    {"/a[^x]b/m", "a\nb", false},
    {"/\\d/", "1", false},
    {"/[\\d]/", "\\", true},
    {"/[]a-]{3}/", "]a-", true},
};

TEST(VplMode, TheLookOfTheAnswerPicksTheRule) {
  for (const auto& [answer, output, passes] : kVplExamples) {
    EXPECT_EQ(passes_as({.mode = CompareMode::vpl}, answer, output), passes)
        << answer << " | " << output;
  }
}

TEST(BlankLines, AgreesWithANaiveComparison) {
  const auto rows_of = [](const std::string& text) {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : split_lines(text)) rows.push_back(split_words(line));
    while (!rows.empty() && rows.back().empty()) rows.pop_back();
    return rows;
  };
  std::mt19937 random(18);
  const auto some_text = [&] {
    std::string text;
    for (auto left = random() % 7; left > 0; --left) text += "a \n\n"[random() % 4];
    return text;
  };
  int same = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string answer = some_text();
    const std::string output = some_text();
    const bool is_same = rows_of(answer) == rows_of(output);
    same += is_same ? 1 : 0;
    ASSERT_EQ(passes_as({.blank_lines = true}, answer, output), is_same) << answer << "|" << output;
  }
  EXPECT_GT(same, 100);
}

}  // namespace
}  // namespace gauntlet::judge
