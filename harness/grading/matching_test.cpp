#include "grading/matching.hpp"

#include <gtest/gtest.h>

#include <map>

#include "support/error.hpp"

namespace gauntlet::grading {
namespace {

using Submitted = std::map<std::string, std::string>;

// A program passes the samples of each problem whose name stands in its text after a "solves".
std::string solving(const std::string& problem) {
  return "int main() {} // solves " + problem + ";";
}

// For each target, the files that would be compiled: "?" marks a guess and "!" a doubt.
std::string matched(const Submitted& files,
                    const std::vector<Target>& targets = {{"rooks"}, {"two-queens"}},
                    const std::vector<Choice>& choices = {}) {
  const TempDir folder;
  for (const auto& [name, text] : files) write_file(folder.path() / name, text);
  const auto passes = [&](const source::Sources& sources, std::size_t i) {
    return contains(sources.files.at(sources.main), "solves " + targets[i].name + ";");
  };
  const MatchRules rules{targets, source::load_languages(), passes, [](auto&&...) { return true; }};
  const Work work = open_attempt({.files = {{"", folder.path()}}}, "");
  std::vector<std::string> outcomes;
  for (const Match& match : match_files(work, rules, choices).matches) {
    std::string& outcome =
        outcomes.emplace_back(std::holds_alternative<Doubtful>(match) ? "!" : "");
    if (const Selection* const selected = selection_of(match)) {
      outcome = selected->file;
      for (const auto& unit : selected->sources.compiled_with) outcome += "+" + unit;
    }
    if (std::holds_alternative<Guessed>(match)) outcome += "?";
  }
  return join(outcomes, "|");
}

TEST(Matching, GoesByNameInAnySpelling) {
  EXPECT_EQ(matched({{"ＲＯＯＫＳ (1).C", "a"}, {"lab3_TwoQueens_final.py", "b"}}),
            "ＲＯＯＫＳ (1).C|lab3_TwoQueens_final.py");
  EXPECT_EQ(matched({{"rooks/two_queens/main.c", "a"}, {"rooks/main.c", "b"}}),
            "rooks/main.c|rooks/two_queens/main.c");
  EXPECT_EQ(matched({{"brooks.c", "a"}}), "!|!");
  EXPECT_EQ(matched({{"report.pdf", "a"}, {"rooks.txt", "b"}}), "!|!");
  EXPECT_EQ(matched({{"report.pdf", "a"}, {"rooks.c", "b"}}), "rooks.c|");
}

TEST(Matching, TheLongerNameAndTheTeachersPatternsWin) {
  EXPECT_EQ(matched({{"my-rooks-hard.c", "a"}}, {{"rooks"}, {"rooks-hard"}}), "|my-rooks-hard.c");
  EXPECT_EQ(matched({{"q-1.c", "a"}, {"q-2-1.c", "b"}}, {{"q-1"}, {"q-2"}}), "q-1.c|q-2-1.c");
  EXPECT_EQ(matched({{"rooks/Q2.c", "a"}}, {{"rooks"}, {"queens", {"q2.*"}}}), "|rooks/Q2.c");
  EXPECT_EQ(matched({{"rooks.c", "a"}}, {{"rooks"}, {"rooks-hard", {"rooks.*"}}}),
            "rooks.c|rooks.c");
}

TEST(Matching, ANameThatFitsTwoProblemsGoesByTheSamples) {
  EXPECT_EQ(matched({{"sum-2.c", solving("sum")}}, {{"sum"}, {"sum2"}}), "sum-2.c?|");
  EXPECT_EQ(matched({{"my_sum-2.c", solving("sum2")}}, {{"sum"}, {"sum2"}}), "|my_sum-2.c?");
  EXPECT_EQ(matched({{"q-2.c", "a"}, {"lab-1.c", "b"}}, {{"q"}, {"q-2"}, {"lab1"}}),
            "|q-2.c|lab-1.c");
  EXPECT_EQ(matched({{"max_weber_q1.c", solving("q1")}}, {{"max"}, {"q1"}}), "|max_weber_q1.c?");
}

TEST(Matching, SamplesDecideOnlyWhereOneFileFitsOneProblem) {
  const std::string rooks = solving("rooks");
  EXPECT_EQ(matched({{"a.c", solving("two-queens")}, {"b.c", rooks}}), "b.c?|a.c?");
  EXPECT_EQ(matched({{"a.c", rooks + "1"}, {"b.c", rooks}}), "!|!");
  EXPECT_EQ(matched({{"a.c", rooks + solving("two-queens")}}), "!|!");
  EXPECT_EQ(matched({{"a/rooks.c", "a"}, {"b/rooks.c", rooks}}), "b/rooks.c?|");
  EXPECT_EQ(matched({{"old/rooks.c", rooks + "1"}, {"rooks/main.c", rooks}}), "rooks/main.c|");
  EXPECT_EQ(matched({{"a.c", "anything"}}, {{"rooks"}}), "a.c");
}

TEST(Matching, AStarterThatFailsTheSamplesGivesWayToTheWork) {
  const std::string work = solving("rooks");
  EXPECT_EQ(matched({{"rooks.c", "starter"}, {"rooks_final.c", work}}), "rooks_final.c?|");
  EXPECT_EQ(matched({{"rooks/rooks.c", "starter"}, {"rooks/mine.py", work}}), "rooks/mine.py?|");
  EXPECT_EQ(matched({{"rooks.c", work}, {"rooks_old.c", work + "1"}}), "rooks.c|");
  EXPECT_EQ(matched({{"rooks.c", "wrong"}, {"rooks_old.c", "worse"}}), "rooks.c|");
  EXPECT_EQ(matched({{"rooks.c", "starter"}, {"rooks_a.c", work}, {"rooks_b.c", work + "1"}}),
            "!|");
  EXPECT_EQ(matched({{"rooks.c", "starter"}, {"Untitled.c", work}}), "Untitled.c?|");
}

TEST(Matching, AFileGoesToAnotherProblemOnlyIfItFailsItsOwn) {
  const std::string rooks = solving("rooks");
  const std::string queens = solving("two-queens");
  EXPECT_EQ(matched({{"rooks.c", queens}, {"two-queens.c", rooks}}), "two-queens.c?|rooks.c?");
  EXPECT_EQ(matched({{"two-queens.c", rooks}}), "two-queens.c?|two-queens.c");
  EXPECT_EQ(matched({{"rooks.c", "wrong"}, {"two-queens.c", rooks + queens}}),
            "rooks.c|two-queens.c");
}

TEST(Matching, DisguisedAndLitteredProgramsAreTriedWhereTheRestFails) {
  const std::string work = solving("rooks") + " printf(";
  for (const char* name : {"rooks.txt", "rooks", "rooks.c.bak", ".vscode/a.c", "Lab#/rooks.c"}) {
    EXPECT_EQ(matched({{name, work}}), std::string(name) + "?|");
    EXPECT_EQ(matched({{name, work}, {"rooks.c", "starter"}}), std::string(name) + "?|");
    EXPECT_EQ(matched({{name, work}, {"rooks.c", work + "1"}}), "rooks.c|");
  }
  EXPECT_EQ(matched({{"node_modules/left-pad/rooks.c", work}, {"rooks.c", "wrong"}}), "rooks.c|");
  EXPECT_EQ(matched({{"rooks.c~", work}, {"rooks.c.bak", work + "1"}, {"rooks.c", "x"}}), "!|");
}

TEST(Matching, WithoutSamplesOnlyNamesDecide) {
  const std::vector<Target> hidden = {{.name = "rooks", .has_samples = false}};
  EXPECT_EQ(matched({{"rooks.c", "starter"}, {"b.c", solving("rooks")}}, hidden), "rooks.c");
  EXPECT_EQ(matched({{"a.c", "int main() {}"}, {"b.c", solving("rooks")}}, hidden), "!");
}

TEST(Matching, NoMoreThanTheLimitAreTried) {
  Submitted many = {{"rooks.c", "starter"}, {"work.c", solving("rooks")}};
  while (many.size() <= kMostTried) {
    const std::string name = "draft" + std::to_string(many.size());
    many[name + ".c"] = solving(name);
  }
  EXPECT_EQ(matched(many, {{"rooks"}}), "work.c?");
  many["one-more.c"] = solving("nothing");
  EXPECT_EQ(matched(many, {{"rooks"}}), "rooks.c");
}

TEST(Matching, OnlyDifferentFilesAreAmbiguousAndAChoiceSettlesThem) {
  EXPECT_EQ(matched({{"a/rooks.c", "x"}, {"b/rooks.c", "x"}}), "a/rooks.c|");
  const Submitted two = {{"rooks.c", "x"}, {"lab/rooks-1.c", "y"}};
  EXPECT_EQ(matched(two), "!|");
  EXPECT_EQ(matched(two, {{"rooks"}}, {{.problem = {"rooks"}, .file = "Rooks-1.c"}}),
            "lab/rooks-1.c");
  EXPECT_EQ(matched(two, {{"rooks"}}, {{.problem = {"rooks"}, .file = "gone.c"}}), "!");
}

TEST(Matching, SourcesOutrankWhatWasBuiltFromThem) {
  EXPECT_EQ(matched({{"rooks.c", "a"},
                     {"rooks", "\177ELF"},
                     {"a.out", "\177ELF1"},
                     {"build/CMakeFiles/id.c", "b"}}),
            "rooks.c|");
  EXPECT_EQ(matched({{"a.out", "\177ELF"}}, {{"rooks"}}), "a.out");
  EXPECT_EQ(matched({{"a.out", "\177ELF"}, {"b.c", "b"}}, {{"a"}, {"b"}}), "|b.c");
}

TEST(Matching, AProgramTakesItsOwnHelpersAndNoOthers) {
  const std::string uses_util = "#include \"util.h\"\nint main() {}";
  EXPECT_EQ(matched({{"rooks.c", uses_util},
                     {"util-1.h", ""},
                     {"util.c", "// int main()"},
                     {"two-queens.c", "unfinished"}}),
            "rooks.c+util.c|two-queens.c");
  EXPECT_EQ(
      matched(
          {{"main.c", "#include \"rooks.h\"\nint main() {}"}, {"rooks.h", ""}, {"rooks.c", ""}}),
      "main.c+rooks.c|");
  EXPECT_EQ(matched({{"rooks.c", "#include \"util.c\"\nint main() {}"}, {"util.c", ""}}),
            "rooks.c|");
  EXPECT_EQ(matched({{"Rooks.java", "void main() { new Board(); } // Spare"},
                     {"Board-1.java", "a"},
                     {"Spare.java", "b"}},
                    {{"rooks"}}),
            "Rooks.java+Board.java");
  EXPECT_EQ(matched({{"main.py", "import rooks # solves rooks;"}, {"rooks.py", ""}}, {{"rooks"}}),
            "main.py?");
}

TEST(Matching, ATestDriverIsNotTakenForTheProgram) {
  const std::string driver = "int main() { }";
  EXPECT_EQ(matched({{"main.c", "int main() {}"}, {"test_rooks.c", driver}}, {{"rooks"}}),
            "main.c");
  EXPECT_EQ(matched({{"two-queens.c", "int main() {}"}, {"test_rooks.c", driver}}),
            "test_rooks.c|two-queens.c");
  EXPECT_EQ(matched({{"a.c", "int main() {}"}, {"test1.c", driver}}, {{"test1"}}), "test1.c");
}

TEST(Matching, AWrongProgramIsGradedThoughItsModulesLookLikePrograms) {
  EXPECT_EQ(matched({{"lab.py", "import util\nprint()"}, {"util.py", "print()"}}, {{"rooks"}}),
            "lab.py?");
  EXPECT_EQ(matched({{"lab.py", "print(1)"}, {"util.py", "print()"}}, {{"rooks"}}), "!");
}

TEST(Matching, EachOutcomeHasItsKind) {
  const TempDir folder;
  for (const char* name : {"named.c", "x/twice.c", "y/twice.c", "x/broken.c", "y/broken.c"}) {
    write_file(folder.path() / name, name);
  }
  const auto passes = [](const source::Sources& sources, std::size_t target) {
    if (target == 2) throw MachineError("no compiler");
    return sources.mentions("x/");
  };
  const MatchRules rules{{{"named"}, {"twice"}, {"broken"}, {"chosen"}, {"absent"}},
                         source::load_languages(),
                         passes,
                         [](auto&&...) { return true; }};
  const Work work = open_attempt({.files = {{"", folder.path()}}}, "");
  const auto matches =
      match_files(work, rules, {{.problem = {"chosen"}, .file = "gone.c"}}).matches;
  EXPECT_TRUE(std::holds_alternative<Chosen>(matches[0]));
  EXPECT_EQ(std::get<Guessed>(matches[1]).file, "x/twice.c");
  EXPECT_TRUE(contains(std::get<Failed>(matches[2]).reason, "no compiler"));
  EXPECT_TRUE(std::holds_alternative<Doubtful>(matches[3]));
  EXPECT_TRUE(std::holds_alternative<Absent>(matches[4]));
}

}  // namespace
}  // namespace gauntlet::grading
