#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

using PlainFolder = SampleFolder;

TEST_F(PlainFolder, TakesTheUsualSpellingsInNaturalOrder) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {"N.in", "N.ans"},
      {"N.IN", "N.OUT"},
      {"N.in.txt", "N.out.txt"},
      {"inputN.txt", "outputN.txt"},
      {"Input_N.txt", "ans_N.txt"},
      {"N_in.txt", "N_out.txt"},
      {"input.N", "output.N"},
      {"input/N.txt", "output/N.txt"},
      {"in/N", "out/N"},
      {"Input/inputN.txt", "Output/outputN.txt"},
      {"inputs/N.in", "answers/N.ans"}};
  for (const auto& [input, answer] : spellings) {
    clear();
    touch("README.txt input.cpp a.out .hidden.in __MACOSX/3.in");
    for (const char* number : {"10", "2"}) {
      const auto numbered = [&](std::string name) {
        return name.replace(name.find('N'), 1, number);
      };
      write({{numbered(input), "in"}, {numbered(answer), number}});
    }
    const Problem problem = load();
    ASSERT_EQ(outline(problem), "all=100: 2 10") << input;
    EXPECT_EQ(problem.groups[0].cases[1].want.output.read(), "10");
    EXPECT_EQ(problem.groups[0].scoring, Scoring::sum);
  }
}

TEST_F(PlainFolder, SubfoldersAreGroupsAndCasesWeighTheSame) {
  touch("small/a.in small/a.ans large/a.in large/a.ans large/b.in large/b.ans");
  touch("input/c.in input/c.ans");
  EXPECT_EQ(outline(load()), "input=25: c; large=50: a b; small=25: a");
}

TEST_F(PlainFolder, AnAnswerWinsOverAnOutputWithAWarning) {
  touch("1.in 1.out 1.ans");
  const Problem problem = load();
  EXPECT_EQ(problem.groups[0].cases[0].want.output.read(), "1.ans");
  EXPECT_EQ(problem.warnings.size(), 1U);
}

TEST_F(PlainFolder, AnEmptyAnswerAmongOthersGetsAWarning) {
  touch("1.in 2.in");
  write({{"1.ans", "\r\n"}, {"2.ans", ""}});
  EXPECT_TRUE(load().warnings.empty());
  touch("3.in 3.ans");
  const Problem problem = load();
  ASSERT_EQ(problem.warnings.size(), 1U);
  EXPECT_TRUE(mentions(describe(problem.warnings[0]), "1.ans: is empty (like 1 other answer)"));
}

TEST_F(PlainFolder, NoCaseIsLostSilently) {
  touch("notes.txt");
  EXPECT_TRUE(mentions(faults(), "has no cases"));
  touch("1.in 2.ans 3.in input3.txt 3.ans");
  EXPECT_TRUE(mentions(faults(), "1.in: is an input without an answer"));
  EXPECT_TRUE(mentions(faults(), "2.ans: is an answer without an input"));
  EXPECT_TRUE(mentions(faults(), "is the same case as"));
  touch("gauntlet.yml");
  EXPECT_TRUE(mentions(faults(), "Rename it to gauntlet.yaml"));
}

TEST_F(PlainFolder, ANamesakeOfABundledProblemWinsWithAWarning) {
  const std::string name = bundled_problems().at(0);
  touch(name + "/solution.cpp");
  const fs::path before = fs::current_path();
  fs::current_path(folder());
  const Problem bundled = load_problem(name, folder());
  touch(name + "/1.in " + name + "/1.ans");
  const Problem own = load_problem(name, folder());
  EXPECT_THROW(load_problem(name + "x", folder()), InputError);
  fs::current_path(before);
  EXPECT_EQ(bundled.file.filename(), "gauntlet.yaml");
  EXPECT_EQ(outline(own), "all=100: 1");
  EXPECT_EQ(own.warnings.size(), 1U);
}

}  // namespace
}  // namespace gauntlet::formats
