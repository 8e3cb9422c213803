#include "formats/indentation.hpp"
#include "formats/sample_folder_test.hpp"

namespace gauntlet::formats {
namespace {

class OtherFile : public SampleFolder {
 protected:
  // Two cases, and these files.
  void start_with(const std::string& names) const {
    clear();
    touch("1.in 1.out 2.in 2.out " + names);
  }

  Problem load_as_plain() const { return load_problem(folder(), folder().parent_path(), true); }

  std::string warnings() const {
    std::string text;
    for (const Diagnostic& warning : load().warnings) text += describe(warning);
    return replace_all(text, folder().string() + "/", "");
  }
};

TEST_F(OtherFile, IsRefusedByNameUnlessPlainIsAskedFor) {
  for (const auto& [names, complaint] : std::map<std::string, std::string>{
           {"task.yaml", "tests for CMS, because of task.yaml"},
           {"gen/GEN", "gen/GEN: holds settings for CMS"},
           {"Init.yml.txt", "DMOJ"},
           {"problem.conf", "UOJ"},
           {"problem.xml", "Polygon"},
           {".timelimit", "DOMjudge"},
           {"tests.json", "tests.json: seems to hold the settings"},
           {"config.ini", "config.ini: seems to hold the settings"},
           {"config.yaml", "config.yaml"},
           {"check/checker.cpp", "check/checker.cpp: is a checker"},
           {"cor/main.py", "cor/main.py: is a checker"},
           {"files/deep/spj.cc", "spj.cc: is a checker"},
           {"check.cpp", "check.cpp: is a checker"},
           {"1.run 1.rc", "tests for OSTEP, because of 1.run"},
           {"1.rc 2.rc", "1.rc: seems to be a part of a case (like 1 other file)"},
           {"2.whatever", "2.whatever: seems to be a part"},
           {"2.in.args", "2.in.args: seems to be a part"},
           {"args2.txt", "args2.txt: seems to be a part"},
           {"lab1_args.txt", "lab1_args.txt: seems to be a part"},
           {"stderr/1.txt", "stderr/1.txt: seems to be a part"},
           {"1.files/words.txt", "1.files/words.txt: seems to be a part"},
           {"1.sh", "1.sh: seems to be a part"},
           {"1.c 2.c", "1.c: seems to be a part"}}) {
    start_with(names);
    EXPECT_TRUE(mentions(faults(), complaint));
    EXPECT_TRUE(mentions(faults(), "--plain"));
    EXPECT_EQ(outline(load_as_plain()), "all=100: 1 2") << names;
  }
}

TEST_F(OtherFile, IsFoundInEveryLayout) {
  for (const auto& [names, complaint] : std::map<std::string, std::string>{
           {"input/1.txt output/1.txt input/1.args", "input/1.args: seems to be a part"},
           {"a/input.txt a/output.txt a/cmd", "a/cmd: seems to be a part"},
           {"tests/1.in tests/1.out tests/1.err", "tests/1.err: seems to be a part"},
           {"big[90].in big[90].out", "HUSTOJ's points"}}) {
    clear();
    touch(names);
    EXPECT_TRUE(mentions(faults(), complaint));
    EXPECT_EQ(count_cases(load_as_plain()), 1U) << names;
  }
  clear();
  touch("1.out 1.run 1.rc");
  EXPECT_TRUE(mentions(faults(), "OSTEP"));
}

TEST_F(OtherFile, ATestlibCheckerIsKnownByItsTextAndHidesNoSettings) {
  start_with("");
  write({{"tools/wcmp.cpp", "registerTestlibCmd(argc, argv);"}});
  EXPECT_TRUE(mentions(faults(), "tools/wcmp.cpp: is a checker"));
  start_with("init.yml");
  write({{"checker.cpp", "#include \"testlib.h\""}});
  EXPECT_TRUE(mentions(faults(), "DMOJ"));
  EXPECT_TRUE(load_as_plain().checker());
  clear();
  touch("init.yml data/1.in data/1.out");
  write({{"data/checker.cpp", "#include \"testlib.h\""}});
  EXPECT_TRUE(mentions(faults(), "DMOJ"));
}

TEST_F(OtherFile, PlainKeepsSettingsThatAreUnderstood) {
  start_with("");
  write({{"config.yaml", "time: 3s"}});
  EXPECT_EQ(load_as_plain().defaults.limits.time_seconds, 3);
  write({{"config.yaml", "type: objective"}});
  EXPECT_EQ(load_as_plain().warnings.size(), 1U);
  write({{"gauntlet.yaml", "groups: 1"}});
  EXPECT_THROW(load_as_plain(), InputError);
}

TEST_F(OtherFile, GetsAWarningIfNothingUsesIt) {
  start_with("words.txt table.csv odd.json");
  EXPECT_TRUE(mentions(warnings(), "odd.json: is not used; the same for table.csv, words.txt"));
  EXPECT_TRUE(load_as_plain().warnings.empty());
  start_with("compare.py");
  EXPECT_TRUE(mentions(warnings(), "compare.py: may be a checker"));
}

TEST_F(OtherFile, AnOrdinaryFolderLoadsWithoutAWord) {
  start_with(
      "README README.md notes.txt Statement.txt 题目.txt sample.txt lab1.pdf lab1.c 1.png 2.desc "
      "1.cpp gen.py validator.cpp prime_checker.c util.h Makefile run_tests.sh check.sh a.out "
      "sol.exe Main.class 1.in.bak .gitignore solutions/1.py solutions/2.py img/1.png "
      "src/main/java/edu/school/cs/lab/Main.java venv/lib/MANIFEST.in submissions/ann/checker.py");
  write({{"assignment.yaml", "format: gauntlet-assignment/1"}, {"sol", "\177ELF"}});
  EXPECT_EQ(warnings(), "");
  clear();
  touch("input/add.in output/add.out input/README.md add.cpp add.pdf");
  EXPECT_EQ(warnings(), "");
}

TEST_F(OtherFile, ANegatedOrSecretNameHidesAGroup) {
  const auto reveal_of_folder = [&](const std::string& name) {
    start_with(name + "/1.in " + name + "/1.ans");
    return load().groups.at(1).reveal;
  };
  for (const std::string& name : split_words(
           "non-public NonPublic not_public no-samples not-for-students unpublished "
           "invisible NotVisible tests/not-shown 非公开 不公開 비공개 隐藏 nicht-öffentlich "
           "Geheim ocultos СКРЫТЫЕ непубличные public/secret")) {
    EXPECT_EQ(reveal_of_folder(name), Reveal::verdicts) << name;
  }
  for (const std::string& name :
       split_words("public large non-negative no-solution piano-samples non-empty-examples cache "
                   "unsorted visible 公开")) {
    EXPECT_EQ(reveal_of_folder(name), Reveal::cases) << name;
  }
  start_with("hidden1.in hidden1.out");
  EXPECT_TRUE(mentions(warnings(), "hidden1.in: is named as a hidden case"));
}

TEST_F(OtherFile, IndentationIsWarnedOfUntilAModeIsChosen) {
  start_with("");
  write({{"2.out", "a  b \r\n  \r\nc\n"}});
  EXPECT_FALSE(find_ignored_indentation(load()));
  write({{"2.out", "##\r\n #\r\n"}});
  Problem problem = load();
  EXPECT_TRUE(find_ignored_indentation(problem));
  override_compare_mode(problem, CompareMode::lines);
  EXPECT_FALSE(find_ignored_indentation(problem));

  const std::string settings =
      "format: gauntlet-problem/1\n"
      "groups: [{name: a, points: 1, cases: [{name: a, input: 2.in, answer: 2.out}]}]\n";
  write({{"gauntlet.yaml", settings}});
  EXPECT_TRUE(find_ignored_indentation(load()));
  write({{"gauntlet.yaml", settings + "compare: lines"}});
  EXPECT_FALSE(find_ignored_indentation(load()));
}

}  // namespace
}  // namespace gauntlet::formats
