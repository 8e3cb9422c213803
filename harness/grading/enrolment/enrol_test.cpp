#include <gtest/gtest.h>

#include "grading/enrolment/enrol.hpp"
#include "grading/enrolment/read_roster.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Makes the files, and gives each student as "id=labels", with a ? for each notice.
std::string enrolled(const std::vector<std::string>& files, const std::string& roster_text = "") {
  const TempDir folder;
  for (const std::string& file : files) write_file(folder.path() / file, "x");
  const Download download = read_download(
      folder.path(), "", {.problem_names = {"rooks", "two-queens"}, .extensions = {".c"}});
  const Roster roster =
      roster_text.empty() ? Roster{} : read_roster(parse_csv(roster_text, ""), "");
  std::vector<std::string> students;
  for (const ClassMember& member :
       enrol(download, roster_text.empty() ? nullptr : &roster).members) {
    students.push_back(member.student.id + "=" + join(member.labels, "+") +
                       std::string(member.student.notices.size(), '?'));
  }
  return join(students, " ");
}

TEST(Enrolment, AFlatFolderIsGroupedByWhatIsLeftOfTheNames) {
  EXPECT_EQ(enrolled({"Ann_rooks.c", "two_queens-ann.c", "bob.c", "rooks.c", "notes.txt"}),
            "Ann=Ann bob=bob");
  EXPECT_EQ(enrolled({"two_queens_fan_rooks.c", "two_queens_fan_two_queens.c"}),
            "two_queens_fan=two_queens_fan");
  EXPECT_EQ(enrolled({"rooks_ann.c.txt", "rooks_bob.c", "two_queens_al_rooks.c"}),
            "ann=ann bob=bob al_rooks=al_rooks");
}

TEST(Enrolment, NumbersInNamesDoNotMakeACanvasDownload) {
  EXPECT_EQ(enrolled({"hw_1_41_rooks.c", "hw_1_42_rooks.c"}), "hw_1_41=hw_1_41 hw_1_42=hw_1_42");
  std::vector<std::string> files = {"hw_3_99_zed.c"};
  for (int n = 10; n < 30; ++n) {
    files.push_back("lab_3_" + std::to_string(n) + "_n" + std::to_string(n) + ".c");
  }
  EXPECT_EQ(split_words(enrolled(files)).size(), files.size());
  files = {"ann_1_91_a.c", "bob_2_92_a.c"};
  for (int n = 100; n < 120; ++n) {
    files.push_back("bob_2_" + std::to_string(n) + "_" + std::to_string(n) + ".png");
  }
  EXPECT_EQ(enrolled(files), "ann=ann bob=bob");
}

TEST(Enrolment, BlackboardWinsWhereItsNamesAlsoFitCanvas) {
  EXPECT_EQ(enrolled({"lab_1_41_attempt_2026-03-04-09-08-07_a.c",
                      "lab_1_42_attempt_2026-03-04-09-08-07_b.c"}),
            "41=41 42=42");
}

TEST(Enrolment, AWrapperIsToldFromALoneStudent) {
  EXPECT_EQ(enrolled({"class/notes.txt", "class/lab/ann/a.c", "class/lab/bob/a.c"}),
            "ann=ann bob=bob");
  EXPECT_EQ(enrolled({"lab/rooks.pdf", "lab/ann/a.c", "lab/bob/a.c"}), "ann=ann bob=bob");
  EXPECT_EQ(enrolled({"lab/rooks/a.c", "lab/a/a.c", "lab/b/a.c", "lab/c/a.c", "lab/d/a.c"}),
            "a=a b=b c=c d=d rooks=rooks");
  EXPECT_EQ(enrolled({"l/rooks.c", "l/a_rooks.c", "l/b_rooks.c", "l/c_rooks.c", "l/d_rooks.c"}),
            "a=a b=b c=c d=d");
  EXPECT_EQ(enrolled({"ann/a.c", "ann/b.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/rooks.c", "ann/a.c", "ann/b.c", "ann/c.c", "ann/d.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/rooks/a.c", "ann/two-queens/a.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/lab/a.c"}), "ann=ann");
}

TEST(Enrolment, NamesakesStayApart) {
  const std::vector<std::string> files = {"liwei_1_91_a.c", "liwei_2_92_a.c"};
  EXPECT_EQ(enrolled(files), "liwei_1=liwei liwei_2=liwei");
  EXPECT_EQ(enrolled(files, "id,name\n7,Wei Li"), "7=?? liwei_1=liwei? liwei_2=liwei?");
  EXPECT_EQ(enrolled(files, "Student,ID,SIS User ID,Section\nLi Wei,2,1,A\nLi Wei,1,2,A"),
            "1=liwei 2=liwei");
}

TEST(Enrolment, TheRosterIsFoundWithinLongerNames) {
  EXPECT_EQ(enrolled({"3班-01张三/a.c", "3班-张三丰/a.c"}, "学号,姓名\n01,张三\n02,张三丰"),
            "01=3班-01张三 02=3班-张三丰");
  EXPECT_EQ(enrolled({"lab-ann/a.c", "lab-ann-lee/a.c"}, "id,github\n1,ann\n2,ann-lee"),
            "1=lab-ann 2=lab-ann-lee");
  EXPECT_EQ(enrolled({"lab-JoAsh/a.c", "lab-obrien_sean/a.c"},
                     "id,name,github\n1,J,joash\n2,Sean O'Brien,"),
            "1=lab-JoAsh 2=lab-obrien_sean");
}

TEST(Enrolment, ADoubtIsNeverSilent) {
  EXPECT_EQ(enrolled({"01-李四/a.c", "x/a.c"}, "学号,姓名\n01,张三\n02,李四"),
            "01=? 02=? 01-李四=01-李四? x=x?");
  EXPECT_EQ(enrolled({"ann-lee/a.c", "bob/a.c"}, "id\nann\nbob"), "ann=ann-lee? bob=bob");
  EXPECT_EQ(enrolled({"jo2/a.c", "李娜娜/a.c", "x/a.c"},
                     "id,name,login\n201,Jo Ash,jo\n202,李娜,\n203,X,x"),
            "201=jo2? 202=李娜娜? 203=x");
  EXPECT_EQ(enrolled({"007/a.c", "8/a.c"}, "id\n7\n8"), "7=? 8=8 007=007?");
  EXPECT_EQ(enrolled({"Ann_9_assignsubmission_file/a.c"},
                     "Identifier,Name,Grade,Last modified (grade)\nP 1,Ann,,-"),
            "P 1=? Ann=Ann?");
}

TEST(Enrolment, AMoodleTeamGoesToAllItsMembers) {
  EXPECT_EQ(enrolled({"Team A_2_assignsubmission_file/a.c"},
                     "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
                     "P 1,Ann,Team A,,10,-\nP 2,Bob,Team B,,10,-\nP 3,Cy,Team A,,10,-"),
            "P 1=Team A P 2= P 3=Team A");
  EXPECT_EQ(enrolled({"Blau_2_assignsubmission_file/a.c"},
                     "ID,Name,Status,Gruppe,Bewerter,Bewertung,Bestwertung,A (a),B (b)\n"
                     "P 1,Ann,ok,Blau,X,,10,-,-\nP 2,Bob,ok,Rot,X,,10,-,-"),
            "P 1=Blau P 2=");
}

TEST(Enrolment, ANumberBesideAnotherNameIsNotTrustedSilently) {
  const std::string sheet =
      "Identifier,Full name,Grade,Last modified (grade)\nParticipant 2,Bob,,-";
  EXPECT_EQ(enrolled({"Blau_2_assignsubmission_file/a.c"}, sheet), "Participant 2=? Blau=Blau?");
  EXPECT_EQ(enrolled({"Participant_2_assignsubmission_file/a.c"}, sheet),
            "Participant 2=Participant");
  EXPECT_EQ(enrolled({"blau_2_91_a.c"}, "Student,ID,SIS User ID,Section\nBob,2,7,A"), "7=blau?");
  EXPECT_EQ(enrolled({"lions_2_91_a.c"}, "Student,ID,SIS User ID,Section\nLi Wei,2,7,A"),
            "7=lions?");
}

TEST(Enrolment, ADotForAFirstNameIsNoLitter) {
  EXPECT_EQ(enrolled({". Oak_2_assignsubmission_file/a.c", "._Ann_3_assignsubmission_file"}),
            ". Oak=. Oak");
}

}  // namespace
}  // namespace gauntlet::grading
