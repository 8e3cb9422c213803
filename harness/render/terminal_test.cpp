#include "render/terminal.hpp"

#include <gtest/gtest.h>

#include "render/details.hpp"
#include "render/examples_test.hpp"
#include "render/table.hpp"
#include "support/printable.hpp"

namespace gauntlet::render {
namespace {

TEST(Terminal, OneResultShowsItsGroupsAndFirstFailure) {
  Result result = result_with_every_reveal();
  result.groups.resize(1);
  result.notes = {"compiled with <cstring> added"};
  EXPECT_EQ(to_terminal({.results = {result}}, false), R"(sum.c on sum: WA (wrong answer), 20/100

  Group  Verdict  Score  Passed     CPU   Memory
  cases  WA        5/25     0/1  1.0 ms  2.0 MiB

  cases/first: wrong answer: shown
    input     shown
    expected  shown
    actual    shown!
    stderr    shown
  note: compiled with <cstring> added
)");
}

TEST(Terminal, ColumnsLineUpUnderWideNames) {
  const Result accepted{
      .submission = "王小明.c", .verdict = Verdict::AC, .grade = awarded_grade(9, 9)};
  const Result broken{.submission = "e\u0301.c", .grade = awarded_grade({}, 9)};
  EXPECT_EQ(to_terminal({.results = {accepted, broken}}, false),
            "Submission  Verdict  Score\n"
            "王小明.c    AC         9/9\n"
            "e\u0301.c         JE         -/9\n");
}

TEST(Terminal, TrailingSpaceAndMissingOutputAreVisible) {
  EXPECT_EQ(describe_case("a", {.verdict = Verdict::WA, .difference = Difference{1, "ab", "ab "}}),
            "a: wrong answer\n  expected  \"ab\"\n  actual    \"ab \"\n");
  EXPECT_TRUE(contains(describe_case("a", {.difference = Difference{1, "ab"}}), "no more output"));
}

TEST(Terminal, ColoursOnlyWhenAskedWhateverTheResultsHold) {
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    const Result result = result_with_every_field([&] { return awkward_text(random, false); });
    const Report report{.results = std::vector<Result>(1 + round % 2, result)};
    const std::string plain = to_terminal(report, false);
    ASSERT_EQ(printable(plain), plain);
    ASSERT_TRUE(contains(to_terminal(report, true), paint("WA", Ink::red, true)));
  }
}

TEST(Terminal, LongTextIsCut) {
  const Result result = result_with_every_field([] { return std::string(100, 'x'); });
  Result flooded = result;
  flooded.compiler_output = flooded.groups[0].cases[0].error_output = std::string(100'000, '\n');
  flooded.counterexample = Counterexample{.input = std::string(100'000, 'x')};
  EXPECT_LT(to_terminal({.results = {flooded}}, false).size(), 5000U);
}

}  // namespace
}  // namespace gauntlet::render
