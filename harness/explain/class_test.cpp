#include <gtest/gtest.h>

#include "explain/answer_form.hpp"
#include "explain/deadline.hpp"
#include "explain/independence.hpp"
#include "explain/stored_explanations.hpp"
#include "support/cpu_time.hpp"

namespace gauntlet::explain {
namespace {

TEST(Deadlines, CountProcessorTimeWithinTheBudgetButNoSharedWork) {
  const Deadline own(100);
  const Deadline by_clock(100, Clock::wall);
  {
    const Budget budget(50);
    std::atomic<double> allowance = 300;
    const auto share = [&](double seconds) {
      const SharedWork shared(&allowance);
      charge_cpu_seconds(seconds);
    };
    share(400);
    EXPECT_FALSE(own.passed());
    share(60);
    EXPECT_TRUE(own.passed());
  }
  EXPECT_FALSE(own.passed());
  charge_cpu_seconds(60);
  EXPECT_TRUE(own.passed());
  EXPECT_FALSE(by_clock.passed());
}

AnswerForm form_of(CompareMode mode, const std::vector<std::string>& answers) {
  Problem problem;
  problem.defaults.check.comparison.mode = mode;
  Group& group = problem.groups.emplace_back();
  for (const std::string& answer : answers) {
    group.cases.push_back(case_like({}, "case", Content::of_text("1\n"), Content::of_text(answer)));
  }
  return AnswerForm(problem);
}

TEST(AnswerForm, LeavesAProgramsOwnWordingOut) {
  const AnswerForm ending = form_of(CompareMode::ending, {"7 days\n"});
  const Prompt repeated = ending.prompt_in("By Ann. Next: 7 days\n");
  EXPECT_EQ(ending.answer_in("By Ann. Next: Next: Next: 9 days\n", repeated), "9 days\n");
  EXPECT_EQ(ending.answer_in("By Ann. Next:", repeated), "");
  EXPECT_EQ(ending.answer_in("Ann got 8\n2 days\n", ending.prompt_in("Ann got 1\n7 days\n")),
            "2 days\n");
  EXPECT_EQ(form_of(CompareMode::numbers, {"7\n"}).answer_in("Ann: 3, or -4.5!", {}), "3 -4.5\n");
  EXPECT_FALSE(form_of(CompareMode::lines, {"7\n"}).example_input());
}

TEST(AnswerForm, KnowsAnOutputWithoutAnAnswer) {
  const AnswerForm form =
      form_of(CompareMode::lines, {"Give 4 > 1 is least\n", "Give 4 > 2 is least\n"});
  EXPECT_TRUE(form.says_nothing(""));
  EXPECT_TRUE(form.says_nothing("Give 4 > "));
  EXPECT_FALSE(form.says_nothing("Give 4 > 4 is least\n"));
  EXPECT_FALSE(form_of(CompareMode::lines, {"2 3\n", "\n"}).says_nothing(""));
  EXPECT_FALSE(form_of(CompareMode::lines, {"yes\n"}).says_nothing("yes\n"));
}

TEST(AnswerForm, KnowsAnAnswerThatOverflowed) {
  EXPECT_TRUE(has_overflowed("sum -294967296\n", "sum 4000000000\n"));
  EXPECT_FALSE(has_overflowed("sum 4000000000\n", "sum -294967296\n"));
  EXPECT_FALSE(has_overflowed("sum 5\n", "sum 4000000000\n"));
}

TEST(Independence, OtherNamesAndCommentsMakeNoOtherProgram) {
  const std::vector<source::Language> languages = source::load_languages();
  Independence chosen({}, languages);
  const auto admit = [&](const std::string& text) {
    return chosen.admit({{.files = {{"a.py", text}}}, "python"});
  };
  EXPECT_TRUE(admit("a, b = map(int, input().split())\nprint(a + b)\n"));
  EXPECT_FALSE(admit("# mine\nx,y = map( int, input().split() )\n\nprint(x+y)\n"));
  EXPECT_TRUE(admit("print(sum(map(int, input().split())))\n"));
}

std::vector<std::string> ids_between(int first, int last) {
  std::vector<std::string> ids;
  for (int id = first; id <= last; ++id) ids.push_back(std::to_string(id));
  return ids;
}

TEST(StoredExplanations, OutlastASmallChangeOfTheClassAndCountOnlyThoseWhoAreLeft) {
  const Explanation stored{.counterexample = Counterexample{.agreed_by = 18},
                           .supporters = ids_between(10, 27),
                           .made_with = ids_between(10, 29)};
  const auto agreed_by = [&](int first, int last) {
    const auto now = for_present_class(stored, ids_between(first, last));
    return now && now->counterexample ? now->counterexample->agreed_by : -1;
  };
  EXPECT_EQ(agreed_by(10, 31), 18);
  EXPECT_EQ(agreed_by(11, 30), 17);
  EXPECT_EQ(agreed_by(10, 32), -1);
  EXPECT_FALSE(for_present_class({.made_with = ids_between(10, 11)}, ids_between(10, 12)));
  EXPECT_TRUE(for_present_class({}, ids_between(10, 99)));
}

}  // namespace
}  // namespace gauntlet::explain
