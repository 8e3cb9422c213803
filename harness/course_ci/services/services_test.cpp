#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>

#include "course_ci/services/classroom50.hpp"
#include "course_ci/services/github.hpp"
#include "course_ci/services/gradescope.hpp"
#include "model/totals.hpp"
#include "render/examples_test.hpp"
#include "render/for_student.hpp"
#include "render/junit.hpp"
#include "render/markdown.hpp"
#include "support/printable.hpp"

namespace gauntlet::course_ci {
namespace {

using nlohmann::json;

Report awkward_report(std::mt19937& random) {
  Result result =
      render::result_with_every_field([&] { return render::awkward_text(random, false); });
  Result broken = result;
  broken.verdict = Verdict::CE;
  broken.compiler_output = "a.c:1:2: error: " + render::awkward_text(random, false);
  return {.results = {result, result, broken}};
}

// 300 groups, each with a failure that is as long as failures get.
Report flooded_report() {
  std::string flood;
  for (int line = 0; line < 30; ++line) flood += std::string(300, '&') + '\n';
  Result result = render::result_with_every_field([&] { return flood; });
  result.problem = result.groups[0].name = result.groups[0].cases[0].name = "name";
  result.groups[0].cases.resize(1);
  result.groups.resize(300, result.groups[0]);
  return {.results = std::vector<Result>(3, result)};
}

Result result_with_groups(const std::vector<std::pair<double, double>>& scores) {
  Result result{.verdict = Verdict::WA, .grade = awarded_grade(0, 0)};
  for (const auto& [score, max_score] : scores) {
    result.groups.push_back({.verdict = Verdict::WA, .grade = awarded_grade(score, max_score)});
  }
  result.grade = sum_of_groups(result);
  return result;
}

TEST(Services, AnyBytesGiveWellFormedOutput) {
  std::mt19937 random(5);
  for (int round = 0; round < 100; ++round) {
    const Report report = awkward_report(random);
    for (const std::string& text :
         {render::to_junit(report), render::to_markdown(report),
          to_gradescope(report, {.score = 1}), to_classroom50(report, {})}) {
      ASSERT_EQ(printable(text), text);
    }
    for (const std::string& line : split_lines(render::to_markdown(report))) {
      ASSERT_TRUE(line.empty() || line.starts_with("    ") || line.starts_with("### `") ||
                  line.starts_with("|"))
          << line;
    }
    const std::string annotations = github_annotations(report, "/nowhere");
    ASSERT_EQ(split_lines(annotations).size(), 3U) << annotations;
    ASSERT_FALSE(contains(annotations, "##["));
  }
}

TEST(Services, FloodsStayWithinTheLimitsAndKeepTheScores) {
  const Report report = flooded_report();
  EXPECT_LT(render::to_junit(report).size(), 30'000'000U);
  const std::string gradescope = to_gradescope(report, {.score = 1});
  EXPECT_LT(gradescope.size(), kMebibyte);
  EXPECT_EQ(json::parse(gradescope)["tests"].size(), 903U);
  const std::string markdown = render::to_markdown(report, 100'000);
  EXPECT_LE(markdown.size(), 100'000U);
  EXPECT_EQ(split(markdown, '#').size(), 10U);
  EXPECT_TRUE(contains(markdown, "too long to show"));
}

TEST(Junit, NamesAreUniqueWhenOneFileIsJudgedTwice) {
  const Result result = render::for_student(render::result_with_every_reveal());
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(render::to_junit({.results = {result, result}}).c_str()));
  std::set<std::pair<std::string, std::string>> names;
  for (const pugi::xpath_node& test : xml.select_nodes("//testcase")) {
    names.emplace(test.node().attribute("classname").value(),
                  test.node().attribute("name").value());
  }
  EXPECT_EQ(names.size(), 10U);
  EXPECT_EQ(xml.select_nodes("//failure").size(), 8U);
}

TEST(Gradescope, HidesSecretsAndWithholdsGroupsUntilPublished) {
  const std::string text =
      to_gradescope({.results = {render::result_with_every_reveal()}}, {.score = 20});
  EXPECT_FALSE(contains(text, "SECRET")) << text;
  const json results = json::parse(text);
  EXPECT_EQ(results["score"], 20);
  EXPECT_EQ(results["tests"][3]["visibility"], "visible");
  EXPECT_EQ(results["tests"][4]["visibility"], "after_published");
}

TEST(Gradescope, AJudgeErrorIsNotAZero) {
  EXPECT_THROW(to_gradescope({.results = {Result{}}}, {.score = 0}), MachineError);
}

TEST(Gradescope, DamagedMetadataLoadsOrIsAnInputError) {
  const std::string whole = R"({"created_at": "a", "assignment": {"due_date": "b"},
      "users": [{"sid": null, "email": "c", "assignment": {"due_date": "d"}}, {"name": "e"}, 7]})";
  const TempDir folder;
  const auto load = [&](const std::string& text) {
    write_file(folder.path() / "m.json", text);
    return load_gradescope_submission(folder.path() / "m.json");
  };
  EXPECT_EQ(load(whole).users.at(0).due_date, "d");
  EXPECT_EQ(load(whole).users.at(1).due_date, "b");
  EXPECT_THROW(load(std::string(100'000, '[')), InputError);
  std::mt19937 random(6);
  for (int round = 0; round < 300; ++round) {
    std::string damaged = whole;
    damaged.replace(random() % whole.size(), random() % 30, render::awkward_text(random, false));
    Diagnostics refused;
    refused.attempt([&] { EXPECT_FALSE(load(damaged).users.empty()); });
  }
}

TEST(Classroom50, ScoresAreWholeAndAddUp) {
  const auto totals = [](const std::vector<std::pair<double, double>>& scores) {
    const json result = json::parse(to_classroom50({.results = {result_with_groups(scores)}}, {}));
    EXPECT_TRUE(result["score"].is_number_integer());
    return std::pair<int, int>(result["score"], result["max-score"]);
  };
  constexpr double kThird = 33.333333;
  EXPECT_EQ(totals({{kThird, kThird}, {kThird, kThird}, {kThird, kThird}}), std::pair(100, 100));
  EXPECT_EQ(totals({{99.9, 100}}), std::pair(99, 100));
  EXPECT_EQ(totals({{0, 0}, {3, 3}, {0, 7}}), std::pair(3, 10));
  EXPECT_EQ(totals({{0.15, 0.15}, {0, 0.85}}), std::pair(15, 100));
}

TEST(Classroom50, KeepsAScoreThatIsNotTheSumOfItsGroups) {
  Result result = result_with_groups({{10, 10}, {4, 10}});
  result.grade = awarded_grade(4, 10);
  EXPECT_EQ(json::parse(to_classroom50({.results = {result}}, {}))["score"], 4);
}

TEST(Github, AnnotatesTheStudentsFileAndSharesOutTheTen) {
  Result first{.submission = "a,b.c", .problem = "sum", .verdict = Verdict::CE};
  for (int line = 1; line <= 20; ++line) {
    first.compiler_output += "main.c:" + std::to_string(line) + ":3: error: 100%\n";
  }
  const Result second{.problem = "max", .verdict = Verdict::MISSING};
  const auto lines = split_lines(github_annotations({.results = {first, second}}, "/nowhere"));
  ASSERT_EQ(lines.size(), 10U);
  EXPECT_EQ(lines[0], "::error file=a%2Cb.c,line=1,col=3,title=sum%3A compile error::100%25");
  EXPECT_EQ(lines[1], "::error title=max%3A not submitted::not submitted");
  EXPECT_NE(make_command_pause().end, make_command_pause().end);
}

}  // namespace
}  // namespace gauntlet::course_ci
