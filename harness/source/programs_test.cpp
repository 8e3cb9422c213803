#include "source/programs.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "source/folder_program.hpp"
#include "support/text.hpp"

namespace gauntlet::source {
namespace {

using Folder = std::map<std::string, std::string>;

const std::vector<Language>& table() {
  static const std::vector<Language> languages = load_languages();
  return languages;
}

// The file that runs, then +FILE for each that is compiled with it and FILE for each that stays.
std::string describe(const Sources& program) {
  std::string text = program.main.empty() ? "?" : program.main;
  for (const auto& [name, bytes] : program.files) {
    if (name != program.main) text += (has(program.compiled_with, name) ? " +" : " ") + name;
  }
  return text;
}

// With `needed`, only a plan that has this file compiles.
std::string program_of(const Folder& folder, const std::string& needed = "") {
  const auto compiles = [&](const Sources& plan) {
    return needed.empty() || plan.files.contains(needed);
  };
  return describe(program_in_folder({.files = folder}, table(), {}, {compiles}));
}

constexpr const char* kUsesAdd = "#include \"add.h\"\nint main() { scanf(\"\"); add(1, 2); }";
constexpr const char* kAdd = "int add(int a, int b) { return a + b; }\n";
constexpr const char* kReport = "%PDF-1.4";

TEST(Programs, AMainThatIsNotCompiledMakesNoSecondProgram) {
  for (const std::string decoy :
       {"#if 0\nint main() {}\n#endif", "#ifdef TEST\nint main() {}\n#endif",
        "#if defined(TEST)\nint main() {}\n#endif", "char* s = \"main (y/n) {\";",
        "// int main() {}", "int main();", "struct A { int main() {} };", "void f() { main(); }"}) {
    EXPECT_EQ(program_of({{"sum.c", kUsesAdd}, {"add.h", ""}, {"add.c", kAdd + decoy}}),
              "sum.c +add.c add.h")
        << decoy;
  }
}

TEST(Programs, AnIncludedFileStaysWhateverItIsCalled) {
  EXPECT_EQ(program_of({{"a.cpp", "#include \"b.tpp\"\nint main() {}"},
                        {"b.tpp", "#include \"data/table.csv\"\n#include \"c.cpp\""},
                        {"c.cpp", ""},
                        {"data/table.csv", "1"},
                        {"README.md", ""}}),
            "a.cpp b.tpp c.cpp data/table.csv");
  EXPECT_EQ(program_of({{"a.c", "#define T \"t.txt\"\n#include T\nint main() {}"}, {"t.txt", ""}}),
            "a.c t.txt");
}

TEST(Programs, HeadersOfOneNameAreToldApartByTheirFolders) {
  EXPECT_EQ(program_of({{"m.c", "#include \"a/u.h\"\n#include \"b/u.h\"\nint main() {}"},
                        {"a/u.h", ""},
                        {"b/u.h", ""},
                        {"old/u.h", ""}}),
            "m.c a/u.h b/u.h");
}

TEST(Programs, ABackupOrAnotherProblemsHelperIsNeverLinked) {
  for (const char* other : {"old/add.c", "backup 2/add.c", "starter/add.c", "v1/add_v1.c"}) {
    EXPECT_EQ(program_of({{"sum.c", kUsesAdd}, {"add.h", ""}, {"calc.c", kAdd}, {other, kAdd}}),
              "sum.c add.h +calc.c")
        << other;
    EXPECT_EQ(program_of({{"sum.c", kUsesAdd}, {"add.h", ""}, {"add.c", ""}, {other, kAdd}}, other),
              "sum.c +add.c add.h")
        << other;
  }
  EXPECT_EQ(program_of({{"a/main.c", kUsesAdd},
                        {"a/add.h", ""},
                        {"a/plus.c", kAdd},
                        {"b/add.h", ""},
                        {"b/add.c", kAdd}}),
            "main.c add.h +plus.c");
}

TEST(Programs, AMakefileThatChoosesAmongHelpersComesFirst) {
  Folder folder = {{"main.c", kUsesAdd}, {"add.h", ""}, {"add.c", kAdd}, {"add2.c", kAdd}};
  folder["Makefile"] = "sum: main.c add2.c\n";
  EXPECT_TRUE(contains(program_of(folder), "Makefile"));
  folder.erase("add2.c");
  folder["main.c"] += "\n#ifdef DEBUG\nint verbose;\n#endif";
  folder["Makefile"] = "sum: main.c add.c\n\tcc -DDEBUG main.c add.c\n";
  EXPECT_EQ(program_of(folder), "main.c +add.c add.h");
}

TEST(Programs, AnUnfinishedFileBesideMainIsDroppedIfItDoesNotCompile) {
  const auto compiles = [](const Sources& plan) {
    return plan.files.contains("util.c") && !plan.files.contains("notes.c");
  };
  const Folder folder = {{"main.c", kUsesAdd}, {"util.c", kAdd}, {"notes.c", "to do"}};
  EXPECT_EQ(describe(program_in_folder({.files = folder}, table(), {}, {compiles})),
            "main.c +util.c");
}

TEST(Programs, ASourceWithoutAHeaderIsFoundByWhatItDefines) {
  const Folder folder = {{"src/lab.c", kUsesAdd}, {"lib/maths.c", kAdd}, {"src/next.c", "to do"}};
  EXPECT_EQ(program_of(folder), "src/lab.c +lib/maths.c");
  EXPECT_EQ(program_of(folder, "src/next.c"), "src/lab.c +lib/maths.c +src/next.c");
}

TEST(Programs, ASourceOfVariablesIsFoundOnlyThroughExtern) {
  EXPECT_EQ(program_of({{"a.c", "extern int n; int main() {}"}, {"b.c", "int n;"}}), "a.c +b.c");
  EXPECT_EQ(program_of({{"a.c", "int main() { int n; }"}, {"b.c", "int n;"}}), "a.c");
}

TEST(Programs, MainMayBeInAHeader) {
  EXPECT_EQ(program_of({{"a.c", "#include \"a.h\""}, {"a.h", "int main() {}"}, {"b.py", "f()"}}),
            "a.c a.h");
}

TEST(Programs, ATestDriverIsNotTheProgram) {
  EXPECT_EQ(program_of({{"lab.c", kUsesAdd},
                        {"add.h", ""},
                        {"add.c", kAdd},
                        {"test_add.c", "#include \"add.c\"\nint main() {}"}}),
            "lab.c +add.c add.h");
  EXPECT_EQ(program_of({{"lab.py", "print(input())"}, {"test.py", "import lab\nlab.f()"}}),
            "lab.py");
  EXPECT_EQ(program_of({{"lab.py", "def f(): input()"}, {"test.py", "import lab\nlab.f()"}}),
            "test.py lab.py");
}

TEST(Programs, TwoProgramsAreNotChosenBetweenUnlessTheyAreCopies) {
  EXPECT_EQ(program_of({{"a.c", "int main() {}"}, {"b.c", "int main() { }"}}), "? +a.c +b.c");
  EXPECT_EQ(program_of({{"a.c", "int main() {}"}, {"copy/a.c", "int main() {}"}}), "a.c");
}

TEST(Programs, PythonKeepsItsModulesAndTheDataThatItCanReach) {
  Folder folder = {{"lab.py", "from tools import (one,\n  two)\nprint()"},
                   {"tools/__init__.py", ""},
                   {"tools/one.py", ""},
                   {"tools/two.py", ""},
                   {"data.txt", ""},
                   {"report.pdf", kReport}};
  EXPECT_EQ(program_of(folder), "lab.py tools/__init__.py tools/one.py tools/two.py");
  folder["tools/two.py"] = "HERE = __file__";
  EXPECT_EQ(program_of(folder), "lab.py data.txt tools/__init__.py tools/one.py tools/two.py");
}

TEST(Programs, JavaFollowsClassesIntoPackagesAndLeavesTestsOut) {
  EXPECT_EQ(program_of({{"src/app/App.java", "import util.Calc; class App { void main() {} }"},
                        {"src/util/Calc.java", "class Calc { void main() {} }"},
                        {"src/app/Checks.java", "import org.junit.Test; class Checks { App a; }"}}),
            "app/App.java +util/Calc.java");
}

TEST(Programs, AMakefileComesFirstOnlyIfItWouldBuildAnotherProgram) {
  Folder folder = {{"a.c", "int main() { return N; }"}, {"report.pdf", kReport}};
  folder["Makefile"] = "a: a.c\n\tcc -DUNUSED a.c";
  EXPECT_EQ(program_of(folder), "a.c");
  EXPECT_EQ(program_of(folder, "Makefile"), "a.c Makefile");
  folder["Makefile"] = "a: a.c\n\tcc -DN=1 a.c";
  EXPECT_EQ(program_of(folder), "a.c Makefile");
  folder["Makefile"] = "test: a.c\n\tcc -DN=1 a.c";
  EXPECT_EQ(program_of(folder), "a.c");
}

TEST(Programs, ATeachersFolderLosesNothing) {
  const auto whole = [](const Folder& folder) {
    return describe(as_one_program({.files = folder}, table(), {}));
  };
  EXPECT_EQ(whole({{"check.cpp", "int main() {}"}, {"hooks.cpp", ""}, {"1.bak", ""}}),
            "check.cpp 1.bak +hooks.cpp");
  EXPECT_EQ(whole({{"tester.c", "int main() {}"}, {"own.c", kUsesAdd}}), "? +own.c +tester.c");
}

TEST(Programs, AReportChangesNoProgramOfAnyFolder) {
  const auto names = split_words(
      "main.c a.c b.cpp a.h x/a.h test.c a.py b.py x/__init__.py Main.java A.java a.js a.rs a.txt "
      "Makefile");
  const auto pieces = split(
      "int main() {}|void main(|\n#include \"a.h\"\n|\n#include \"a.c\"\n|\nimport "
      "a\n|import|b|A|__file__|a.|-D|int f() {}|f(|)|{|\"|\n#if X\n|::|,",
      '|');
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Folder folder;
    for (auto i = 1 + random() % 6; i > 0; --i) {
      std::string& text = folder[names[random() % names.size()]];
      for (auto j = random() % 6; j > 0; --j) text += pieces[random() % pieces.size()];
    }
    const std::string alone = program_of(folder, "a.txt");
    folder["report.pdf"] = kReport;
    if (alone.front() != '?') {
      ASSERT_EQ(program_of(folder, "a.txt"), alone) << round;
    }
  }
}

}  // namespace
}  // namespace gauntlet::source
