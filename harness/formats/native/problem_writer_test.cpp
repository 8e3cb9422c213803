#include "formats/native/problem_writer.hpp"

#include <limits>

#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

class ProblemWriter : public SampleFolder {
 protected:
  bool coin() { return random() % 2 == 0; }
  double amount() { return static_cast<double>(1 + random() % 50) / 7; }
  template <typename Enum>
  Enum any() {
    return static_cast<Enum>(random() % names_of(Enum{}).size());
  }
  std::string word() {
    const std::vector<std::string> words = {"", "a b", "no", "010", "null", "é: #", "\"\n"};
    return words[random() % words.size()];
  }

  Case changed(Case rules) {
    if (coin()) rules.limits.time_seconds = coin() ? 1 : amount();
    if (coin()) rules.limits.time_factors = coin();
    if (coin()) rules.run.arguments = std::vector(random() % 3, word());
    if (coin()) rules.run.files[coin() ? "a" : "b/a"] = Content::of_text(word());
    if (coin()) rules.want.passing_exit = static_cast<int>(random() % 3);

    Checking& check = rules.check;
    if (!check.checker) {
      if (coin()) check.comparison = {.mode = any<CompareMode>(), .ignore_case = coin()};
    } else if (coin()) {
      check.checker_arguments = std::vector(random() % 2, word());
      check.scores = {any<CheckerScores::Mode>(), amount()};
      check.scores.most = coin() ? amount() : std::numeric_limits<double>::infinity();
    }
    return rules;
  }

  Problem random_problem() {
    Problem problem{.name = "p", .title = word(), .languages = {"c", word()}, .strict = coin()};
    if (coin()) problem.provide[coin() ? "c" : kAnyLanguage] = {folder() / "lib", folder() / "a.c"};
    if (coin()) problem.defaults.check.checker = Checker{folder() / "a.c", {}, {word()}};
    problem.defaults.limits.source_kib = coin() ? 0 : amount();
    problem.defaults.run.file_io = {coin() ? "" : "sum.in", coin() ? "" : "output.txt"};
    if (coin()) problem.program_name = "sum";
    problem.defaults = changed(problem.defaults);
    ScoreRule total{.combine = any<ScoreRule::Combine>(), .accept = any<ScoreRule::Accept>()};
    for (const char* name : {"first", "no", "第三"}) {
      Group group{.name = name,
                  .points = amount(),
                  .scoring = coin() ? Scoring::sum : Scoring::deduct,
                  .reveal = any<Reveal>()};
      group.on_failure = any<OnFailure>();
      const Case rules = changed(problem.defaults);
      for (auto left = 1 + random() % 3; left > 0; --left) {
        group.cases.push_back(case_like(coin() ? rules : changed(rules), std::to_string(left),
                                        Content::of_text(word()), Content::of_text(word())));
        group.cases.back().weight = amount();
      }
      problem.groups.push_back(group);
      total.parts.push_back({.parts = {{.group = name}}, .flat_score = amount()});
    }
    if (coin()) problem.total = total;
    return problem;
  }

  std::mt19937 random{3};
};

TEST_F(ProblemWriter, AnyProblemComesBackTheSame) {
  touch("a.c lib/b.h");
  for (int round = 0; round < 60; ++round) {
    const Problem problem = random_problem();
    const std::string out = "out" + std::to_string(round);
    ASSERT_EQ(write_problem(problem, folder() / out), ExportLosses{})
        << read_file(folder() / out / "gauntlet.yaml");

    const Problem loaded = load(out);
    EXPECT_EQ(loaded.total, problem.total);
    EXPECT_TRUE(loaded.warnings.empty());
    const Case& before = problem.groups.back().cases.back();
    const Case& after = loaded.groups.back().cases.back();
    EXPECT_EQ(after.limits, before.limits);
    EXPECT_EQ(after.check.scores, before.check.scores);
    EXPECT_EQ(after.run.arguments, before.run.arguments);
    EXPECT_EQ(after.run.input.read(), before.run.input.read());
    for (const auto& [name, data] : before.run.files) {
      EXPECT_EQ(after.run.files.at(name).read(), data.read());
    }
  }
}

TEST_F(ProblemWriter, SaysWhatDidNotComeBack) {
  Problem problem{.groups = {{.name = "g", .cases = {{.name = "a"}, {.name = "b"}}}}};
  problem.groups[0].cases[1].run.arguments = {"\xFF"};
  EXPECT_EQ(write_problem(problem, folder() / "listed"),
            ExportLosses{"'args' of case g/b is not the same in the copy."});

  problem.groups[0].cases.pop_back();
  problem.stress = {{"unlisted"}};
  EXPECT_EQ(write_problem(problem, folder() / "unlisted"),
            ExportLosses{"Some settings are not in the copy."});
}

}  // namespace
}  // namespace gauntlet::formats
