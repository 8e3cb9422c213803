#include <random>

#include "formats/cms/plan.hpp"
#include "formats/sample_folder_test.hpp"
#include "support/archive/zip.hpp"

namespace gauntlet::formats {
namespace {

using ContestFormat = SampleFolder;

constexpr const char* kPolygon = R"(<problem short-name="sum">
<judging input-file="in.txt" output-file="stdout"><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests>
    <test group="0" sample="true"/>
    <test group="big" points="70" cmd="gen 5 x" from-file="2"/>
    <test group="small" points="10"/><test group="small" points="20"/>
  </tests>
  <groups>
    <group name="big" points-policy="complete-group"><dependencies><dependency group="small"/></dependencies></group>
    <group name="small" points-policy="each-test"/>
  </groups>
</testset></judging>
<files><executables><executable><source path="files/gen.cpp"/></executable></executables></files>
<assets><solutions>
  <solution tag="main"><source path="main.cpp"/></solution>
  <solution tag="time-limit-exceeded"><source path="slow.cpp"/></solution>
  <solution tag="do-not-run"><source path="main.cpp"/></solution>
</solutions></assets></problem>)";
constexpr const char* kPolygonFiles =
    "tests/01 tests/01.a tests/03 tests/04 files/gen.cpp main.cpp slow.cpp";

constexpr const char* kGen = R"(# A comment
#ST: 0
#STNAME: samples
#COPY: gen/example.txt
# ST: 40 # small ones
#STNAME: small
1 2 # a test

#ST: 60
#STDEP: small
3 4
)";

constexpr const char* kCasesGen = R"(: GEN line gen/line.py N
: GEN default gen/generator.py
: CONSTRAINT 1 <= $N
: SUBTASK 40 small ones
1 "2 3"
: GEN line
4
: SUBTASK 60
: STDEP *
: RUN line 5
6
)";

constexpr const char* kInit = R"(points: 5
out: 1.out
checker: {name: floats, args: {precision: 2}}
pretest_test_cases: [{in: 1.in}]
test_cases:
- {in: 1.in}
- {in: 1.in, points: 15, checker: identical}
- {points: 30, batched: [{in: 1.in}, {in: 1.in}]}
- {points: 50, dependencies: [1], batched: [{in: 1.in}]}
)";

TEST_F(ContestFormat, PolygonGroupsFollowThoseThatTheyNeed) {
  touch(kPolygonFiles);
  write({{"problem.xml", kPolygon}});
  const Problem problem = load("problem.xml");
  EXPECT_EQ(outline(problem), "0=0: 01; small=30: 03 04; big=70: 02");
  EXPECT_EQ(problem.groups[0].reveal, Reveal::cases);
  EXPECT_EQ(problem.groups[1].reveal, Reveal::verdicts);
  EXPECT_EQ(problem.groups[1].cases[1].weight, 20);
  EXPECT_EQ(problem.groups[2].cases[0].origin.generate,
            (GeneratorCall{
                .generator = "gen", .arguments = {"5", "x"}, .as_written = true, .file = "2"}));
  EXPECT_EQ(problem.defaults.run.file_io, (FileIo{"in.txt", ""}));
  EXPECT_EQ(problem.defaults.limits.time_seconds, 1.5);
  ASSERT_EQ(problem.solutions.size(), 2);
  EXPECT_EQ(problem.solutions[1].verdicts, std::vector{Verdict::TLE});
}

TEST_F(ContestFormat, APolygonPackageWithoutPointsIsAllOrNothing) {
  touch(kPolygonFiles);
  write({{"problem.xml",
          replace_all(replace_all(kPolygon, " points=", " p="), "<test group=", "<test g=")}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "sample=0: 01; secret=100: 02 03 04");
  EXPECT_EQ(problem.groups[1].scoring, Scoring::pass_fail);
  EXPECT_EQ(problem.groups[1].require_pass, std::vector<std::string>{"sample"});
}

TEST_F(ContestFormat, ACmsSubtaskHoldsTheTestsOfThoseThatItDependsOn) {
  touch("gen/example.txt gen/generator.py sol/solution.c");
  write({{"task.yaml", "nome_breve: sum\ntimeout: 2\nmemlimit: 64\noutfile: ''\n"},
         {"gen/GEN", kGen}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "samples=0: 000; small=40: 001; subtask3=60: 001 002");
  EXPECT_EQ(problem.defaults.run.file_io, (FileIo{"input.txt", ""}));
  EXPECT_EQ(problem.groups[0].reveal, Reveal::cases);
  EXPECT_EQ(parse_gen(replace_all(kGen, "\n", "\r\n"), "GEN"), parse_gen(kGen, "GEN"));
}

TEST(CasesGen, EachSubtaskStartsWithTheDefaultGenerator) {
  std::string calls;
  for (const PlannedSubtask& subtask : parse_cases_gen(kCasesGen, "cases.gen")) {
    for (const PlannedTest& test : subtask.tests) {
      calls += subtask.name + ":" + test.generator + ":" + join(test.arguments, ",") + " ";
    }
  }
  EXPECT_EQ(calls,
            "smallones:gen/generator.py:1,2 3 smallones:gen/line.py:4 :gen/line.py:5 "
            ":gen/generator.py:6 ");
}

TEST_F(ContestFormat, CmsScoreTypes) {
  for (const std::string number : {"0", "1", "2"}) {
    touch("input/input" + number + ".txt output/output" + number + ".txt");
  }
  const std::map<std::string, std::string> outlines = {
      {"total_value: 30", "all=30: 000 001 002"},
      {"score_type: Sum\nscore_type_parameters: 5", "all=15: 000 001 002"},
      {"score_type: GroupMin\nscore_type_parameters: [[40, 1], [60, 2]]",
       "subtask1=40: 000; subtask2=60: 001 002"},
      {"score_type: GroupMul\nscore_type_parameters: [[40, '000|002'], [60, '.*']]",
       "subtask1=40: 000 002; subtask2=60: 000 001 002"},
      {"score_type: GroupMin\nscore_type_parameters: [{max_score: 9, testcases: ['001']}]",
       "subtask1=9: 001"}};
  for (const auto& [settings, wanted] : outlines) {
    write({{"task.yaml", settings}});
    EXPECT_EQ(outline(load()), wanted);
  }
}

TEST_F(ContestFormat, DmojCasesInheritKeysAndPretestsGuardTheRest) {
  touch("1.in 1.out");
  write({{"init.yml", kInit}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "cases=0: 1; cases-2=20: 2 3; batch1=30: 4 5; batch2=50: 6");
  EXPECT_EQ(problem.groups[3].require_pass, (std::vector<std::string>{"cases", "batch1"}));
  const std::vector<Case>& singles = problem.groups[1].cases;
  EXPECT_DOUBLE_EQ(singles[0].check.comparison.relative_tolerance.value_or(0), 0.01);
  EXPECT_EQ(singles[1].check.comparison.mode, CompareMode::exact);
  EXPECT_EQ(singles[1].run.input.read(), "1.in\n");
}

TEST_F(ContestFormat, DmojFindsBatchesByTheNamesInItsArchive) {
  touch(
      "data/a.1.1.in data/a.1.1.out data/a.1.2.in data/a.1.2.out data/a.10.in data/a.10.out "
      "data/a.2.in data/a.2.out");
  write_zip(folder() / "a.zip", zip_entries_of(folder() / "data"));
  write({{"init.yml", "archive: a.zip\ntest_cases: {case_points: [50, 20, 30]}"}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "batch1=50: 1 2; cases=50: 3 4");
  EXPECT_EQ(problem.groups[1].cases[1].want.output.read(), "data/a.10.out\n");
}

TEST_F(ContestFormat, RefusalsNameTheFeature) {
  const std::vector<std::tuple<std::string, std::string, std::string>> refused = {
      {"problem.xml", replace_all(kPolygon, "<judging ", "<judging run-count='2' "),
       ":2: not supported: problems that run a submission twice"},
      {"problem.xml", replace_all(kPolygon, "\"gen 5", "\"other 5"), "no generator 'other'"},
      {"problem.xml", replace_all(kPolygon, "files/gen.cpp", "../gen.cpp"),
       "is not in the package"},
      {"problem.xml", replace_all(kPolygon, "dependency group=\"small", "dependency group=\"big"),
       "in a circle"},
      {"task.yaml", "score_type: GroupThreshold", "the score type GroupThreshold"},
      {"task.yaml", "output_only_testcases: '1'", "both programs and outputs"},
      {"init.yml", "test_cases+: '[]'", "keys whose value is Python code"},
      {"init.yml", "custom_judge: own.py\ntest_cases: [{}]", "a custom judge that does more"},
      {"init.yml", "checker: own.py\ntest_cases: [{}]", "that uses execution_time"},
      {"init.yml", "checker: other\ntest_cases: [{}]", "the checker 'other'"}};
  for (const auto& [name, text, cause] : refused) {
    clear();
    touch(std::string(kPolygonFiles) + " input/input0.txt output/output0.txt ../gen.cpp");
    write({{name, text}, {"own.py", "x = execution_time"}});
    EXPECT_TRUE(mentions(faults(), cause));
  }
}

TEST_F(ContestFormat, DamagedFilesLoadOrAreRefused) {
  std::mt19937 random(18);
  const std::map<std::string, std::string> samples = {{"problem.xml", kPolygon},
                                                      {"gen/GEN", kGen},
                                                      {"gen/cases.gen", kCasesGen},
                                                      {"init.yml", kInit}};
  for (const auto& [name, text] : samples) {
    clear();
    touch(std::string(kPolygonFiles) +
          " 1.in 1.out gen/example.txt gen/generator.py gen/line.py sol/solution.c");
    if (name.starts_with("gen/")) write({{"task.yaml", "name: sum"}});
    expect_damage_to_load_or_be_refused(name, text, random);
  }
}

}  // namespace
}  // namespace gauntlet::formats
