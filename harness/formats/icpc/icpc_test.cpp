#include "formats/icpc/icpc.hpp"

#include <random>

#include "formats/sample_folder_test.hpp"
#include "model/scoring.hpp"

namespace gauntlet::formats {
namespace {

class Icpc : public SampleFolder {
 protected:
  void describe_as(const std::string& settings) const {
    touch("data/sample/1.in data/sample/1.ans data/secret/a/10.in data/secret/a/10.ans");
    touch("data/secret/a/2.in data/secret/a/2.ans submissions/accepted/sum.c");
    write({{"problem.yaml", settings}});
  }
};

const std::string kNewVersion = "problem_format_version: 2025-09\n";

TEST_F(Icpc, APassFailProblemNeedsEveryCase) {
  describe_as("name: Sum\nvalidator_flags: float_tolerance 1e-4\nlimits: {memory: 512}\n");
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "sample=0: 1; secret=100: a-10 a-2");
  EXPECT_EQ(problem.groups[1].require_pass, std::vector<std::string>{"sample"});
  EXPECT_EQ(problem.groups[1].reveal, Reveal::verdicts);
  EXPECT_TRUE(problem.defaults.check.comparison.ignore_case);
  EXPECT_EQ(problem.defaults.check.comparison.relative_tolerance, 1e-4);
  EXPECT_EQ(problem.defaults.limits.memory_mib, 512);
  EXPECT_EQ(problem.time_rule.value_or(TimeRule{}).multiplier, 5);
}

TEST_F(Icpc, TakesDomjudgesTimeLimitAsSavedOnWindows) {
  describe_as("");
  write({{"domjudge-problem.ini", "\uFEFFtimelimit='2.5'\r\nname = Sum\r\n"}});
  EXPECT_EQ(load().defaults.limits.time_seconds, 2.5);
  EXPECT_FALSE(load().time_rule);
  write({{"domjudge-problem.ini", "name = Sum\rtimelimit = 3\r"}});
  EXPECT_EQ(load().defaults.limits.time_seconds, 3);
}

TEST_F(Icpc, ObsoleteKeysWarnAndStillCount) {
  describe_as(kNewVersion + "type: scoring\nsource_url: x\n");
  write({{"data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: min}\n"}});
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "sample=0: 1; a=30: 10 2");
  EXPECT_EQ(problem.groups[1].scoring, Scoring::min);
  // Two obsolete keys, and a group that is worth less than the default max_score.
  EXPECT_EQ(problem.warnings.size(), 3U);
}

TEST_F(Icpc, LegacyScoresAreInheritedAndSamplesCountUnlessIgnored) {
  describe_as("type: scoring\n");
  touch("data/secret/z.in data/secret/z.ans");
  write({{"data/testdata.yaml", "accept_score: 5\n"}});
  EXPECT_EQ(outline(load()), "sample=5: 1; a=10: 10 2; z=5: z");
  write({{"data/testdata.yaml", "accept_score: 5\ngrader_flags: ignore_sample avg\n"}});
  EXPECT_EQ(max_score(load()), 5);
}

TEST_F(Icpc, RefusesByNameWhatWouldChangeAGrade) {
  const std::string scoring = kNewVersion + "type: scoring\n";
  const std::vector<std::array<std::string, 3>> refused = {
      {kNewVersion + "type: submit-answer\n", "", "not supported: submit-answer"},
      {"problem_format_version: 2031-01\n", "", "'2031-01' of the package format is not known"},
      {"type: scoring\ngrading: {objective: min}\n", "", "to be minimised"},
      {"type: scoring\n", "grading: custom", "custom graders"},
      {"type: scoring\n", "reject_score: -1", "reject_score"},
      {"type: scoring\n", "max_score: 10", "cannot be mixed"},
      {"", "grader_flags: always_accept", "always_accept in a pass-fail problem"},
      {"", "output_validator_flags: float_tolerance", "lacks its tolerance"},
      {"validator_flags: case_sensitiv\n", "", "Did you mean 'case_sensitive'?"},
      {"validation: custom\n", "", "the package has none"},
      {scoring, "static_validation_score: 5", "static validators"},
      {scoring, "max_score: 101", "more than its max_score of 100"},
      {scoring, "score_aggregation: sum", "needs a 'max_score'"},
      {scoring, "{max_score: 1, require_pass: secret/b}", "not an earlier group"}};
  for (const auto& [settings, group, complaint] : refused) {
    describe_as(settings);
    write({{"data/secret/a/testdata.yaml", group}});
    EXPECT_TRUE(mentions(faults(), complaint));
  }
}

TEST_F(Icpc, FollowsOnlyLinksThatStayInside) {
  describe_as("");
  fs::create_symlink("../sample/1.in", folder() / "data/secret/b.in");
  EXPECT_TRUE(mentions(faults(), "b.in: is an input without an answer"));
  fs::create_symlink("../sample/1.ans", folder() / "data/secret/b.ans");
  EXPECT_EQ(faults(), "none");
  fs::create_directory_symlink("..", folder() / "data/secret/loop");
  fs::create_directory_symlink("../..", folder() / "data/outside");
  EXPECT_TRUE(mentions(faults(), "loop: is a link"));
  EXPECT_TRUE(mentions(faults(), "outside: is a link"));
}

TEST_F(Icpc, ConstantsAreFilledInOnACopy) {
  describe_as(kNewVersion + "constants: {n: {value: 5, tex: five}}\n");
  const std::string source = "int a[1][1] = {{{{n}}}}; {{n.tex}} {{m}}";
  write({{"submissions/accepted/sum.c", source}});
  EXPECT_EQ(read_file(load().solutions.at(0).program), "int a[1][1] = {{5}}; five {{m}}");
  EXPECT_EQ(read_file(folder() / "submissions/accepted/sum.c"), source);
}

TEST_F(Icpc, AFolderOfSeveralProblemsIsNotTakenForPlainCases) {
  touch("a/problem.yaml a/data/secret/1.in a/data/secret/1.ans b/1.in b/1.ans");
  write({{"a/problem.yaml", ""}});
  EXPECT_TRUE(mentions(faults(), "holds the problem 'a'"));
}

TEST_F(Icpc, DamageGivesNothingWorseThanAnInputError) {
  const std::map<std::string, std::string> files = {
      {"problem.yaml", kNewVersion + "type: [scoring]\nname: {en: A}\nlimits: {time_multipliers: "
                                     "{ac_to_time_limit: 3}}\nconstants: {n: 1}\n"},
      {"data/secret/a/test_group.yaml",
       "max_score: 100\nrequire_pass: [sample]\ninput_validator_args: {v: [a]}\n"},
      {"submissions/submissions.yaml",
       "accepted/{a,sum}.c:\n  score: [1, 2]\n  secret/*: {required: [AC]}\n"}};
  describe_as("");
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    write(files);
    auto [name, text] = *std::next(files.begin(), round % 3);
    write({{name, damaged(text, random)}});
    refused += faults() == "none" ? 0 : 1;
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 300);
}

TEST(Glob, MatchesAPathOrAFolderAboveIt) {
  EXPECT_TRUE(matches_glob("secret", "secret/a/1"));
  EXPECT_TRUE(matches_glob("*/*-easy", "secret/1-easy"));
  EXPECT_TRUE(matches_glob("a/{x,y{1,2}}.{py,c}", "a/y2.c"));
  EXPECT_FALSE(matches_glob("secret/*-easy", "secret/a/1-easy"));
  EXPECT_FALSE(matches_glob("sec", "secret/1"));
  EXPECT_FALSE(matches_glob("ab*ba", "aba"));
  std::string explosive;
  for (int i = 0; i < 40; ++i) explosive += "{a,b}";
  EXPECT_THROW(matches_glob(explosive, "a"), InputError);
}

}  // namespace
}  // namespace gauntlet::formats
