#include <random>

#include "formats/native/add_case.hpp"
#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

constexpr std::string_view kProblemStart =
    "format: gauntlet-problem/1\nreference: r.c\ngenerators: {g: g.c}\n";

constexpr std::string_view kTwoGroups = R"(bounds: {n: 8, k: 2}
limits: {time: 0.5}
compare: {mode: tokens, absolute_tolerance: 1e-6}
groups:
  - {name: a, points: 40, cases: [{name: file, input: 1.in}, {name: text, text: "1\n"}]}
  - name: b
    points: 60
    require_pass: a
    bounds: {n: 4}
    cases:
      - {name: random, generate: g 'two words', count: 2}
solutions: [{program: r.c, verdict: AC}, {program: r.c, verdict: [WA, tle]}]
)";

class ProblemFile : public SampleFolder {
 protected:
  void describe_as(std::string_view rest) const {
    touch("r.c g.c 1.in");
    write({{"gauntlet.yaml", std::string(kProblemStart).append(rest)}});
  }
  std::string settings() const { return read_file(folder() / "gauntlet.yaml"); }
};

TEST_F(ProblemFile, LoadsWhatTheManualDescribes) {
  describe_as(kTwoGroups);
  const Problem problem = load();
  EXPECT_EQ(outline(problem), "a=40: file text; b=60: random-1 random-2");
  EXPECT_EQ(problem.name, "sample");
  EXPECT_EQ(problem.defaults.limits.time_seconds, 0.5);
  EXPECT_EQ(problem.defaults.check.comparison.absolute_tolerance, 1e-6);
  EXPECT_EQ(problem.groups[1].bounds, (Bounds{{"k", "2"}, {"n", "4"}}));
  EXPECT_EQ(problem.groups[1].cases[1].origin.generate.value_or(GeneratorCall{}).arguments,
            std::vector<std::string>{"two words"});
  EXPECT_EQ(problem.solutions[0].score, 100);
  EXPECT_EQ(problem.solutions[1].score, std::nullopt);
}

TEST_F(ProblemFile, EveryBundledProblemLoads) {
  ASSERT_FALSE(bundled_problems().empty());
  for (const std::string& name : bundled_problems()) {
    EXPECT_EQ(load_problem(name, folder()).name, name);
  }
}

TEST_F(ProblemFile, ReportsAllFaultsWithTheirLines) {
  describe_as(R"(limit: {}
groups:
  - name: ../up
    points: many
    require_pass: later
    cases:
      - {name: a, input: 2.in}
      - {name: a, generate: h}
      - {name: b, text: x, count: 2}
      - {name: c, generate: g, answer: 1.in}
      - {name: d, text: x, input: 1.in}
)");
  const std::string found = faults();
  for (const char* expected :
       {"yaml:4:1: unknown key 'limit'\n  Did you mean 'limits'?", ":6:5: '../up' cannot be a name",
        ":7:5: 'points' must be a number", ":8:5: 'later' is not an earlier group",
        "'2.in' does not exist\n  Did you mean '1.in'?", "already has a case 'a'",
        "unknown generator 'h'", "'count' repeats only", "changes with the seed",
        ":14:9: a case takes only one"}) {
    EXPECT_TRUE(mentions(found, expected));
  }
}

TEST_F(ProblemFile, RulesAreHandedDownToEachCase) {
  describe_as(R"(limits: {time: 2, memory: 64}
compare: {mode: tokens, ignore_case: true}
args: -a
files: {top.txt: 1.in}
groups:
  - name: g
    points: 1
    limits: {time: 3}
    cases:
      - {name: usual, text: x}
      - {name: own, text: x, limits: {memory: 8}, compare: exact, args: [], files: {d/own: 1.in}}
)");
  const Problem problem = load();
  const Case& usual = problem.groups[0].cases[0];
  EXPECT_EQ(usual.limits, (Limits{.time_seconds = 3, .memory_mib = 64}));
  EXPECT_EQ(usual.check, problem.defaults.check);
  EXPECT_EQ(usual.run.arguments, std::vector<std::string>{"-a"});
  const Case& own = problem.groups[0].cases[1];
  EXPECT_EQ(own.limits, (Limits{.time_seconds = 3, .memory_mib = 8}));
  EXPECT_EQ(own.check.comparison, Comparison{.mode = CompareMode::exact});
  EXPECT_TRUE(own.run.arguments.empty());
  EXPECT_EQ(own.run.files.size(), 2);
}

TEST_F(ProblemFile, ARuleThatCouldNotWorkIsRefused) {
  describe_as(R"(total: {parts: [{group: h}]}
derive_time: {multiplier: 3}
groups:
  - name: g
    points: 1
    limits: {compile_time: 3, time: 2}
    cases:
      - {name: a, text: x, checker_args: [x], files: {../up: 1.in}, file_io: a/b}
solutions: [{program: 1.in, verdict: AC, timed_cases: [g/b]}]
)");
  const std::string found = faults();
  for (const char* expected :
       {"'h' is not a group", "no solution to derive", "'compile_time' has no effect",
        "'time' has no effect", "'checker_args' has no effect", "'../up' is not a place",
        "'a/b' cannot be a name", "no case 'g/b'"}) {
    EXPECT_TRUE(mentions(found, expected));
  }
}

TEST_F(ProblemFile, ANewerFormatIsRefusedAsSuch) {
  write({{"gauntlet.yaml", "format: gauntlet-problem/2\nnovelty: 1\n"}});
  EXPECT_TRUE(mentions(faults(), "is newer than this Gauntlet"));
  EXPECT_FALSE(mentions(faults(), "novelty"));
}

TEST_F(ProblemFile, DamageGivesNothingWorseThanAnInputError) {
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    describe_as(damaged(std::string(kTwoGroups), random));
    refused += faults() == "none" ? 0 : 1;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(ProblemFile, AddingACaseKeepsCommentsAndLayout) {
  const std::string before =
      "groups:\n- name: a  # first\n  points: 1\n  cases:\n  - name: x\n    text: |\n      1\n\n"
      "      #.\n";
  const std::string after = "\n# The end.\nstrict: true\n";
  describe_as(before + after);
  EXPECT_EQ(read_file(add_case(load(), "a", "x", "7\n")), "7\n");
  EXPECT_EQ(settings(), std::string(kProblemStart) + before +
                            "  - {name: x-2, input: cases/a/x-2.in}\n" + after);
}

TEST_F(ProblemFile, AddsCasesToEitherKindOfListWithEitherLineEnd) {
  for (const char* line_end : {"\n", "\r\n"}) {
    clear();
    describe_as(kTwoGroups);
    write({{"gauntlet.yaml", replace_all(settings(), "\n", line_end)}});
    add_case(load(), "a", "it's: new", "1");
    add_case(load(), "b", "new", "1");
    EXPECT_EQ(outline(load()), "a=40: file text it's: new; b=60: random-1 random-2 new");
  }
}

TEST_F(ProblemFile, ACaseThatCannotBeAddedChangesNothing) {
  describe_as(
      "groups:\n- {name: a, points: 1, cases: &same [{name: x, text: y}]}\n"
      "- {name: b, points: 1, cases: *same}\n");
  const std::string before = settings();
  EXPECT_THROW(add_case(load(), "b", "new", "1"), InputError);
  EXPECT_THROW(add_case(load(), "c", "new", "1"), InputError);
  EXPECT_THROW(add_case(load(), "a", "../new", "1"), InputError);
  EXPECT_EQ(settings(), before);
  EXPECT_FALSE(fs::exists(folder() / "cases/b/new.in"));
}

}  // namespace
}  // namespace gauntlet::formats
