#include <random>

#include "formats/course/vpl_cases.hpp"
#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

using CourseGrader = SampleFolder;

constexpr const char* kVplCases = R"(Case = two lines
Grade Reduction = 30%
program arguments = -n "a b"
input = 1
2
output = 3
OUTPUT = "three"

case=marked
expected exit code = 2
input end = END
input =case = x
END
output = /a\.b/i
)";

constexpr const char* kAutograding = R"({"tests": [
  {"name": "a/b", "setup": "make", "run": "./a", "input": "1", "output": " 2\r\n", "comparison": "exact",
   "timeout": 2, "points": 5},
  {"name": "b", "setup": null, "run": "./b", "output": "^x$", "comparison": "regex", "points": null}]})";

constexpr const char* kWorkflow = R"(jobs:
  grade:
    steps:
    - uses: actions/checkout@v4
    - {name: build, run: make}
    - id: one
      uses: classroom-resources/autograding-io-grader@v1
      with: {test-name: one, command: ./a, expected-output: 2, comparison-method: contains, max-score: 7}
    - id: two
      uses: classroom-resources/autograding-command-grader@v1
      with: {test-name: two, command: ./b, max-score: 3}
    - {uses: classroom-resources/autograding-grading-reporter@v1, with: {runners: one}}
    - uses: someone/anything@v1
)";

constexpr const char* kChecks = R"(check50:
  files: [!require hello.c]
  checks:
    greets:
    - run: ./hello
      stdin: [Ann, 3]
      stdout: hello,\nAnn
      exit: 0
    - run: cat log
)";

std::vector<VplCase> vpl_cases(const std::string& text) {
  std::vector<Diagnostic> warnings;
  return parse_vpl_cases(text, "cases", warnings);
}

TEST(VplCases, ValuesRunToTheNextStatementOrTheEndMark) {
  const std::vector<VplCase> cases = vpl_cases(kVplCases);
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].input, " 1\n2\n");
  EXPECT_EQ(cases[0].outputs, (std::vector<std::string>{" 3\n", " \"three\"\n\n"}));
  EXPECT_EQ(cases[0].arguments, (std::vector<std::string>{"-n", "a b"}));
  EXPECT_EQ(cases[1].input, "case = x\n");
  EXPECT_EQ(cases[1].exit_code, 2);
  EXPECT_EQ(vpl_cases(replace_all(kVplCases, "\n", "\r\n")), cases);
  EXPECT_EQ(vpl_cases(replace_all(kVplCases, "\n", "\r")), cases);
}

TEST_F(CourseGrader, VplWarnsOfAStatementThatItTakesForText) {
  write({{"vpl_evaluate.cases", "case=a\noutput=1\nfail message=no\n"}});
  const Problem problem = load();
  ASSERT_EQ(problem.warnings.size(), 1);
  EXPECT_EQ(problem.warnings[0].line, 3);
}

TEST_F(CourseGrader, VplReductionsFollowTheHighestGrade) {
  write({{"vpl_evaluate.cases", "case=a\ngrade reduction=4\noutput=1\ncase=b\noutput=1\n"}});
  EXPECT_EQ(outline(load()), "all=10: a b");
  EXPECT_TRUE(mentions(load().warnings.at(0).cause, "taken to be 10"));
  write({{"vpl_environment.sh", "export VPL_GRADEMAX=\"20\"\n"}});
  const Problem problem = load("vpl_evaluate.cases");
  EXPECT_TRUE(problem.warnings.empty());
  EXPECT_EQ(problem.groups[0].scoring, Scoring::deduct);
  EXPECT_EQ(problem.groups[0].cases[0].weight, 4);
  EXPECT_EQ(problem.groups[0].cases[1].weight, 10);
}

TEST_F(CourseGrader, VplVariations) {
  write({{"vpl_evaluate.cases", "case=a\nvariation=V1\noutput=1\ncase=b\nvariation=v2\noutput=2"}});
  EXPECT_TRUE(mentions(faults(), "not supported: a variation for each student"));
  write({{"vpl_environment.sh", "VPL_VARIATION=v1\n"}});
  EXPECT_EQ(outline(load()), "all=100: a");
}

TEST_F(CourseGrader, AutogradingJson) {
  write({{".github/classroom/autograding.json", kAutograding}, {"a.c", ""}, {"a_test.c", ""}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "a-b=5: setup run; b=0: run");
  const Case& first = problem.groups[0].cases[1];
  EXPECT_EQ(first.limits.time_seconds, 120);
  EXPECT_EQ(first.want.output_rule, (TextRule{.equals = "2", .trimmed = true}));
  EXPECT_EQ(files_below(problem.provide.at("default").at(0)), std::vector<fs::path>{"a_test.c"});
}

TEST_F(CourseGrader, AWorkflowCountsOnlyWhatItsReporterLists) {
  write({{".github/workflows/classroom.yml", kWorkflow}});
  const Problem problem = load(".github/workflows/classroom.yml");
  EXPECT_EQ(outline(problem), "build=0: run; one=7: run; two=0: run");
  EXPECT_EQ(problem.groups[1].require_pass, std::vector<std::string>{"build"});
}

TEST_F(CourseGrader, Check50ReadsEscapesAndCompilesFirst) {
  write({{".cs50.yaml", kChecks}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "greets=1: compile step-1 step-2");
  const Case& step = problem.groups[0].cases[1];
  EXPECT_EQ(step.run.input.text, "Ann\n3\n");
  EXPECT_EQ(step.want.output_rule, TextRule{.contains = {"hello,\nAnn"}});
  EXPECT_EQ(problem.groups[0].cases[2].want.exit.kind, ExitRule::Kind::any);
}

TEST_F(CourseGrader, OstepGivesNoAnswerThatTheCommandDoesNotName) {
  touch("tests/1.out tests/1.in tests/2.out tests/2.in tests/common/words tests/4.run");
  write({{"tests/1.run", "./cat  tests/1.in\n"},
         {"tests/2.run", "./cat tests/1.out|./cat"},
         {"tests/1.rc", "0\n"},
         {"tests/2.rc", "1\r\n"}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "all=100: 1 2");
  const auto names = [&](std::size_t i) {
    std::string all;
    for (const auto& [name, content] : problem.groups[0].cases[i].run.files) all += name + " ";
    return all;
  };
  EXPECT_EQ(names(0), "tests-out/.keep tests/1.in tests/common/words ");
  EXPECT_EQ(names(1), "tests-out/.keep tests/1.out tests/2.in tests/common/words ");
  EXPECT_EQ(problem.groups[0].cases[1].run.shell_line, "{program} tests/1.out|{program}");
  EXPECT_TRUE(mentions(problem.warnings.at(0).cause, "missing 3.run"));
}

TEST_F(CourseGrader, RefusalsNameTheFeature) {
  const std::string workflow = ".github/workflows/classroom.yml";
  const std::vector<std::pair<std::map<std::string, std::string>, std::string>> refused = {
      {{{"vpl_evaluate.cases", "case=a\ntime limit=2\noutput=1"}},
       ":2: not supported: the statement 'timelimit'"},
      {{{"vpl_evaluate.cases", "case=a\noutput=/(a)\\1/"}}, "not supported: the pattern /(a)\\1/"},
      {{{"vpl_evaluate.cases", "case=a\ninput=1"}}, "no program can pass this case"},
      {{{"vpl_evaluate.cases", "output=1"}, {"vpl_evaluate.sh", "true"}},
       "replaces VPL's evaluation"},
      {{{".github/classroom/autograding.json", replace_all(kAutograding, "^x$", "(?=x)")}},
       "test 'b': not supported: a pattern"},
      {{{workflow, replace_all(kWorkflow, "actions/checkout", "other/tool")}},
       "the action other/tool@v4"},
      {{{workflow, replace_all(kWorkflow, "./b", "'${{ secrets.KEY }}'")}},
       "expressions of GitHub"},
      {{{workflow, replace_all(kWorkflow, "    steps:", "    container: gcc\n    steps:")}},
       "a job with 'container'"},
      {{{".cs50.yml", "check50: true"}}, "check50's checks in Python"},
      {{{"1.run", "./a"}, {"pre", "make"}}, "OSTEP's set-up script"},
      {{{"1.run", "./a"}, {"1.rc", "0"}}, "is a test without 1.out"}};
  for (const auto& [files, cause] : refused) {
    clear();
    write(files);
    EXPECT_TRUE(mentions(faults(), cause));
  }
}

TEST_F(CourseGrader, DamagedFilesLoadOrAreRefused) {
  std::mt19937 random(18);
  const std::map<std::string, std::string> samples = {
      {"vpl_evaluate.cases", kVplCases},
      {".github/classroom/autograding.json", kAutograding},
      {".github/workflows/classroom.yml", kWorkflow},
      {".cs50.yml", kChecks}};
  for (const auto& [name, text] : samples) {
    clear();
    expect_damage_to_load_or_be_refused(name, text, random);
  }
}

}  // namespace
}  // namespace gauntlet::formats
