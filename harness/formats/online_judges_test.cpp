#include <random>

#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

using OnlineJudge = SampleFolder;

constexpr const char* kHydro = R"(time: 2s
memory: 64m
subtasks:
  - {id: 1, score: 40, cases: [{input: 1.in, output: 1.out}]}
  - id: 2
    if: [1]
    type: sum
    time: 500ms
    cases: [{input: 2.in, output: 2.out, score: 45}, {input: 3.in, output: 3.out, memory: 1g}]
)";

constexpr const char* kFps = R"(<?xml version="1.0" encoding="UTF-8"?>
<fps version="1.4"><item>
  <title><![CDATA[A+B]]></title>
  <time_limit unit="ms"><![CDATA[1500]]></time_limit><memory_limit unit="mb">128</memory_limit>
  <sample_input>1 2</sample_input><sample_output>3</sample_output>
  <test_input name="a">1 &lt; 2</test_input><test_input name="b"><![CDATA[ ]]]]><![CDATA[>]]></test_input>
  <test_output name="b">B</test_output><test_output name="a">A</test_output>
  <spj language="C">int main() {}</spj>
</item></fps>)";

constexpr const char* kQduoj = R"({"title": "A+B", "time_limit": 2000, "memory_limit": 128,
  "rule_type": "OI", "spj": null, "template": {}, "test_case_score": [
  {"score": 30, "input_name": "1.in", "output_name": "1.out"},
  {"score": 60, "input_name": "2.in", "output_name": "2.out"}]})";

TEST_F(OnlineJudge, HydroSubtasks) {
  touch("1.in 1.out 2.in 2.out 3.in 3.out");
  write({{"config.yaml", kHydro}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "subtask1=40: 1; subtask2=60: 2 3");
  EXPECT_EQ(problem.defaults.limits.time_seconds, 2);
  const Group& second = problem.groups[1];
  EXPECT_EQ(second.require_pass, std::vector<std::string>{"subtask1"});
  EXPECT_EQ(second.cases[1].weight, 15);
  EXPECT_EQ(second.cases[1].limits.time_seconds, 0.5);
  EXPECT_EQ(second.cases[1].limits.memory_mib, 1024);
}

TEST_F(OnlineJudge, HydroFindsSubtasksByTheNamesOfFiles) {
  for (const std::string name : {"a1-1", "a1-2", "a2-1", "a3_1"}) {
    touch("testdata/" + name + ".in testdata/" + name + ".ans");
  }
  write({{"problem.yaml", "title: Sum\npid: P1\n"}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "subtask1=33: a1-1 a1-2; subtask2=33: a2-1; subtask3=34: a3_1");
  EXPECT_EQ(problem.groups[0].scoring, Scoring::min);
  EXPECT_EQ(problem.title, "Sum");
}

TEST_F(OnlineJudge, HydroRefusals) {
  touch("1.in 1.out ../outside.in");
  for (const auto& [settings, complaint] : std::map<std::string, std::string>{
           {"type: submit_answer", "not supported: problems of type submit_answer"},
           {"checker_type: lemon", "not supported: checkers of type lemon"},
           {"time: 2 hours", "is not a limit"},
           {"cases: [{input: ../outside.in, output: 1.out}]", "is outside the problem"}}) {
    write({{"config.yaml", settings}});
    EXPECT_TRUE(mentions(faults(), complaint));
  }
}

TEST_F(OnlineJudge, HydroIniGivesPointsAndLimits) {
  touch("Input/A.in Output/a.out 2.in 2.out");
  write({{"Config.ini", "2\r\na.in|a.out|3|10|65536\r\n2.in|2.out|0.5|90|\r\n"}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "subtask1=10: A; subtask2=90: 2");
  EXPECT_EQ(problem.groups[0].cases[0].limits.time_seconds, 3);
  EXPECT_EQ(problem.groups[0].cases[0].limits.memory_mib, 64);
  EXPECT_EQ(problem.groups[1].cases[0].limits.time_seconds, 0.5);
  write({{"Config.ini", "2\n2.in|2.out|1|50\n"}});
  EXPECT_TRUE(mentions(faults(), "Config.ini:1: the file lists 1 case"));
  write({{"Config.ini", "2\n2.in|2.out|1|50\n3.in|2.out|1|50"}});
  EXPECT_TRUE(mentions(faults(), "Config.ini:3:"));
}

TEST_F(OnlineJudge, HustojReadsScoringFromNames) {
  const auto with_cases = [&](const std::string& names) {
    std::string item;
    for (const std::string& name : split_words(names)) {
      item += replace_all(R"(<test_input name="@"/><test_output name="@"/>)", "@", name);
    }
    write({{"a.xml", "<fps><item>" + item + "</item></fps>"}});
    return load("a.xml");
  };
  const Problem weighted = with_cases("big[90] small");
  EXPECT_EQ(weighted.groups[0].cases[0].weight, 90);
  EXPECT_EQ(weighted.groups[0].cases[1].weight, 10);
  const Problem bound = with_cases("a.1[100] a.2[50] b[50]");
  EXPECT_EQ(outline(bound), "a=75: a.1[100] a.2[50]; b[50]=25: b[50]");
  EXPECT_EQ(bound.groups[0].scoring, Scoring::pass_fail);
  EXPECT_EQ(outline(with_cases("a[20] b[30]")), "all=50: a[20] b[30]");
}

TEST_F(OnlineJudge, Luogu) {
  touch("game1.in game1.out game2.in game2.out");
  write(
      {{"config.yml", "game2.out: {timeLimit: 1500, memoryLimit: 262144, score: 7, subtaskId: 1}"},
       {"checker.cpp", "#include \"testlib.h\""}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "subtask0=50: game1; subtask1=7: game2");
  EXPECT_EQ(problem.groups[1].cases[0].limits.time_seconds, 1.5);
  EXPECT_EQ(problem.groups[1].cases[0].limits.memory_mib, 256);
  EXPECT_EQ(problem.checker().value_or(Checker{}).convention, CheckerConvention::testlib);
  write({{"config.yml", "game3.in: {score: 1}"}});
  EXPECT_TRUE(mentions(faults(), "'game3.in' is not a file of any case"));
}

TEST_F(OnlineJudge, Qduoj) {
  touch("1/testcase/1.in 1/testcase/1.out 1/testcase/2.in 1/testcase/2.out");
  write({{"1/problem.json", kQduoj}});
  EXPECT_EQ(outline(load()), "all=90: 1 2");
  EXPECT_EQ(load().defaults.limits.time_seconds, 2);
  write({{"1/testcase/info", R"({"spj": true, "test_cases": {}})"}});
  EXPECT_TRUE(mentions(faults("1/testcase"), "need a special judge"));
}

TEST_F(OnlineJudge, Fps) {
  write({{"sum.xml", kFps}});
  const Problem problem = load("sum.xml");
  EXPECT_EQ(outline(problem), "all=100: a b");
  EXPECT_EQ(problem.defaults.limits.time_seconds, 1.5);
  const std::vector<Case>& cases = problem.groups[0].cases;
  EXPECT_EQ(cases[0].run.input.read(), "1 < 2");
  EXPECT_EQ(cases[0].want.output.read(), "A");
  EXPECT_EQ(cases[1].run.input.read(), " ]]>");
  EXPECT_EQ(problem.checker().value_or(Checker{}).convention, CheckerConvention::hustoj);

  write({{"sum.xml", replace_all(kFps, "</fps>", "<item/></fps>")}});
  EXPECT_TRUE(mentions(faults("sum.xml"), "holds 2 FPS problems"));
  EXPECT_EQ(outline(load("sum.xml#1")), "all=100: a b");
  EXPECT_TRUE(mentions(faults("sum.xml#2"), "has no cases"));
  write({{"sum.xml", replace_all(kFps, R"(output name="a")", R"(output name="c")")}});
  EXPECT_TRUE(mentions(faults("sum.xml"), "sum.xml:6: this input has no output"));
}

TEST_F(OnlineJudge, DamageGivesNothingWorseThanAnInputError) {
  std::mt19937 random(4);
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"config.yaml", kHydro}, {"problem.json", kQduoj}, {"a.xml", kFps}}) {
    clear();
    touch(
        "1.in 1.out 2.in 2.out 3.in 3.out testcase/1.in testcase/1.out testcase/2.in "
        "testcase/2.out");
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
      write({{name, damaged(text, random)}});
      refused += faults(name == "a.xml" ? name : "") == "none" ? 0 : 1;
    }
    EXPECT_GT(refused, 50) << name;
  }
}

}  // namespace
}  // namespace gauntlet::formats
