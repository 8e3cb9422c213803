#include "render/yaml_report.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "render/examples_test.hpp"
#include "support/printable.hpp"
#include "support/yaml/setting.hpp"
#include "support/yaml/writer.hpp"

namespace gauntlet::render {
namespace {

std::string complaint_about(const std::string& yaml) {
  try {
    parse_report(yaml, "r.yaml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(YamlWriter, NestsMapsAndListsInBothStyles) {
  YamlWriter yaml;
  const std::vector<int> numbers = {1, 2};
  const auto write_number = [&](int number) { yaml.integer("value", number); };
  yaml.list("block", numbers, [&](int number) {
    write_number(number);
    yaml.map("no", [&] { yaml.flag("Odd key", number == 1); });
  });
  yaml.map("flow", [&] { yaml.list("inner", numbers, write_number); }, YamlWriter::Style::one_line);
  yaml.list("none", std::vector<int>{}, write_number);
  yaml.list("blank", numbers, [](int /*number*/) {});
  yaml.texts("words", {"a", ""});
  EXPECT_EQ(yaml.take(), R"(block:
  - value: 1
    "no":
      "Odd key": true
  - value: 2
    "no":
      "Odd key": false
flow: {inner: [{value: 1}, {value: 2}]}
none: []
blank:
  - {}
  - {}
words: ["a", ""]
)");
}

TEST(YamlWriter, WritesNumbersWithoutExponents) {
  YamlWriter yaml;
  yaml.number("a", 1e-7);
  yaml.number("b", 1e15);
  yaml.number("c", -0.0);
  yaml.number("d", std::nan(""));
  EXPECT_EQ(yaml.take(), "a: 0.0000001\nb: 1000000000000000\nc: 0\nd: null\n");
  for (const double extreme : {std::numeric_limits<double>::lowest(), 3e-308}) {
    yaml.number("e", extreme);
    EXPECT_EQ(Setting::parse(yaml.take(), "").at("e").number(), extreme);
  }
}

TEST(YamlWriter, KeepsValidTextExactAndSpellsOutOtherBytes) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    const std::string text = awkward_text(random, true);
    const std::string written = yaml_string(text);
    EXPECT_EQ(printable_line(written), written);
    EXPECT_EQ(Setting::parse(written, "").text(), text);
  }
  EXPECT_EQ(Setting::parse(yaml_string("a\xFF\xED\xA0\x80"), "").text(), R"(a\xFF\xED\xA0\x80)");
}

TEST(YamlReport, LeavesOutEmptyFields) {
  const Result result{
      .submission = "a.c",
      .problem = "sum",
      .language = "c",
      .grade = awarded_grade({}, 100),
      .groups = {{.name = "all", .grade = awarded_grade({}, 100), .cases = {{.name = "01"}}}}};
  EXPECT_EQ(to_yaml({.environment = {"0.1.0", "user"}, .results = {result}}),
            R"(format: "gauntlet/1"
environment:
  version: "0.1.0"
  isolation: "user"
results:
  - submission: "a.c"
    problem: "sum"
    language: "c"
    verdict: "JE"
    score: null
    max_score: 100
    groups:
      - name: "all"
        verdict: "SKIPPED"
        score: null
        max_score: 100
        reveal: "verdicts"
        cases:
          - {name: "01", verdict: "SKIPPED"}
)");
}

TEST(YamlReport, WritesEveryString) {
  int made = 0;
  const std::string yaml =
      to_yaml({.results = {result_with_every_field([&] { return std::to_string(made++); })}});
  for (int i = 0; i < made; ++i) EXPECT_TRUE(contains(yaml, '"' + std::to_string(i) + '"')) << i;
}

TEST(YamlReport, LoadingThenWritingChangesNothing) {
  std::mt19937 random(2);
  const auto text = [&] { return awkward_text(random, false); };
  for (int round = 0; round < 200; ++round) {
    const std::string yaml = to_yaml(
        {.environment = {text(), text()}, .results = {result_with_every_field(text), Result{}}});
    ASSERT_EQ(to_yaml(parse_report(yaml, "")), yaml);
  }
}

TEST(YamlReport, ADamagedReportLoadsOrIsAnInputError) {
  std::mt19937 random(3);
  const std::string whole = to_yaml({.results = {result_with_every_reveal()}});
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string damaged = whole;
    damaged.replace(random() % whole.size(), random() % 20, awkward_text(random, false));
    if (!complaint_about(damaged).empty()) ++refused;
  }
  EXPECT_GT(refused, 100);
}

TEST(YamlReport, SaysWhatIsWrongAndWhere) {
  EXPECT_TRUE(contains(complaint_about(""), "r.yaml: is not a report"));
  EXPECT_TRUE(contains(complaint_about("results: [1]\nformat: gauntlet/2"), "'gauntlet/2'"));
  EXPECT_TRUE(contains(complaint_about("format: gauntlet/1\nresults:\n- {problem: a, verdict: X}"),
                       "r.yaml:3:"));
}

TEST(YamlReport, RefusesAClassWithAnUnsafePathOrIndex) {
  const auto complaint_after = [](void (*damage)(ClassRecord&)) {
    ClassRecord course{.problems = {{.name = "sum"}},
                       .students = {{.id = "ann", .folder = "ann", .sheet_row = 0}},
                       .sheet = LmsSheet{.lms = "canvas", .rows = {{"cell"}}}};
    damage(course);
    return complaint_about(
        to_yaml({.results = {{.student = "ann", .problem = "sum"}}, .course = course}));
  };
  EXPECT_EQ(complaint_after([](ClassRecord& /*course*/) {}), "");
  EXPECT_NE(complaint_after([](ClassRecord& course) { course.students[0].folder = "../a"; }), "");
  EXPECT_NE(complaint_after([](ClassRecord& course) { course.students[0].sheet_row = 1; }), "");
  EXPECT_NE(complaint_after([](ClassRecord& course) { course.students[0].id = "bob"; }), "");
  EXPECT_NE(complaint_after([](ClassRecord& course) { course.sheet->grade_column = 1; }), "");
  EXPECT_NE(complaint_after([](ClassRecord& course) { course.shard = {2, 1}; }), "");
}

}  // namespace
}  // namespace gauntlet::render
