#include <gtest/gtest.h>

#include "grading/enrolment/enrol.hpp"
#include "grading/enrolment/read_roster.hpp"
#include "grading/enrolment/sections.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Makes the files, and gives each student as "id=labels". Then comes a ! if they are unsettled, or
// else a ? if they have a notice. A last word "stray" stands for each entry that is reported.
std::string enrolled(const std::vector<std::string>& files, const std::string& roster_text = "") {
  const TempDir folder;
  for (const std::string& file : files) write_file(folder.path() / file, "f()");
  const DownloadOptions options{.problem_names = {"rooks", "two-queens"}, .extensions = {".c"}};
  const Roster table = roster_text.empty() ? Roster{} : read_roster(parse_csv(roster_text, ""), "");
  const Roster* const roster = roster_text.empty() ? nullptr : &table;
  Download download = read_download(folder.path(), "", options);
  open_sections(download, roster, {}, folder.path() / "scratch", options);
  const Enrolled result = enrol({download}, roster);
  std::vector<std::string> words;
  for (const ClassMember& member : result.members) {
    const Student& student = member.student;
    const std::string doubt = student.notices.empty() ? "" : "?";
    words.push_back(student.id + "=" + join(member.labels, "+") +
                    (student.unsettled ? "!" : doubt));
  }
  for (const Notice& notice : result.notices) {
    if (contains(notice.text, "not taken for any")) words.emplace_back("stray");
  }
  return join(words, " ");
}

TEST(Enrolment, AFlatFolderIsGroupedByWhatIsLeftOfTheNames) {
  EXPECT_EQ(enrolled({"Ann_rooks.c", "two_queens-ann.c", "bob.c", "rooks.c", "notes.txt"}),
            "Ann=Ann bob=bob stray stray");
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
            "ann=ann bob=bob stray");
  EXPECT_EQ(enrolled({"lab/rooks.pdf", "lab/ann/a.c", "lab/bob/a.c"}), "ann=ann bob=bob stray");
  EXPECT_EQ(enrolled({"lab/rooks/a.c", "lab/a/a.c", "lab/b/a.c", "lab/c/a.c", "lab/d/a.c"}),
            "a=a b=b c=c d=d rooks=rooks");
  EXPECT_EQ(enrolled({"l/rooks.c", "l/a_rooks.c", "l/b_rooks.c", "l/c_rooks.c", "l/d_rooks.c"}),
            "a=a b=b c=c d=d stray");
  EXPECT_EQ(enrolled({"ann/a.c", "ann/b.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/rooks.c", "ann/a.c", "ann/b.c", "ann/c.c", "ann/d.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/rooks/a.c", "ann/two-queens/a.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"ann/lab/a.c"}), "ann=ann");
}

TEST(Enrolment, NamesakesStayApart) {
  const std::vector<std::string> files = {"liwei_1_91_a.c", "liwei_2_92_a.c"};
  EXPECT_EQ(enrolled(files), "liwei_1=liwei liwei_2=liwei");
  EXPECT_EQ(enrolled(files, "id,name\n7,Wei Li"), "7=! liwei_1=liwei! liwei_2=liwei!");
  EXPECT_EQ(enrolled(files, "Student,ID,SIS User ID,Section\nLi Wei,2,1,A\nLi Wei,1,2,A"),
            "1=liwei 2=liwei");
  // Al's number shows that these are not the roster's numbers.
  EXPECT_EQ(enrolled({"al_9_93_a.c", "liwei_1_91_a.c"}, "id,name\n1,Li Wei\n2,Li Wei\n3,Al"),
            "1=! 2=! 3=al liwei=liwei!");
  EXPECT_EQ(
      enrolled({"Fir Al/a.c", "Li Wei/a.c", "Wei Li/a.c"}, "id,name\n1,Li Wei\n2,Wei Li\n3,Al Fir"),
      "1=! 2=! 3=Fir Al Li Wei=Li Wei! Wei Li=Wei Li!");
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
            "01=! 02=! 01-李四=01-李四! x=x?");
  EXPECT_EQ(enrolled({"ann-lee/a.c", "bob/a.c"}, "id\nann\nbob"), "ann=ann-lee? bob=bob");
  EXPECT_EQ(enrolled({"jo2/a.c", "李娜娜/a.c", "x/a.c"},
                     "id,name,login\n201,Jo Ash,jo\n202,李娜,\n203,X,x"),
            "201=! 202=! 203=x jo2=jo2! 李娜娜=李娜娜!");
  EXPECT_EQ(enrolled({"007/a.c", "8/a.c"}, "id\n7\n8"), "7=! 8=8 007=007!");
  EXPECT_EQ(enrolled({"Ann_9_assignsubmission_file/a.c"},
                     "Identifier,Name,Grade,Last modified (grade)\nP 1,Ann,,-"),
            "P 1=! Ann=Ann!");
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
  EXPECT_EQ(enrolled({"Blau_2_assignsubmission_file/a.c"}, sheet), "Participant 2=! Blau=Blau!");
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

TEST(Enrolment, ALabelThatFitsTwoStudentsGoesToNeither) {
  const std::string roster = "id,name,username\n1,Li Na,nli\n2,Lina Gomez,lina\n3,Cy Day,cday";
  EXPECT_EQ(enrolled({"LiNa/a.c", "CyDay/a.c"}, roster), "1=! 2=! 3=CyDay LiNa=LiNa!");
  EXPECT_EQ(enrolled({"lina_rooks.c", "cday_rooks.c"}, roster), "1=! 2=! 3=cday lina=lina!");
  EXPECT_EQ(enrolled({"lina_7_91_a.c", "daycy_8_92_a.c"}, roster), "1=! 2=! 3=daycy lina=lina!");
  EXPECT_EQ(enrolled({"lab-lina/a.c", "lab-cday/a.c"}, roster),
            "1=! 2=! 3=lab-cday lab-lina=lab-lina!");
  EXPECT_EQ(enrolled({"nli Li Na and Cy Day/a.c", "Lina Gomez/a.c"}, roster),
            "1=! 2=Lina Gomez 3=! nli Li Na and Cy Day=nli Li Na and Cy Day!");
  EXPECT_EQ(enrolled({"cday-gomez/a.c", "nli/a.c"}, roster),
            "1=nli 2=! 3=! cday-gomez=cday-gomez!");
}

TEST(Enrolment, NobodyInATidyClassIsUnsettled) {
  const std::string roster = "id,name,username\n1,Li Na,nli\n2,Lina Gomez,lina\n3,Cy Day,cday";
  EXPECT_EQ(enrolled({"lina/a.c", "nli/a.c", "README.txt"}, roster), "1=nli 2=lina 3= stray");
  EXPECT_EQ(enrolled({"Li Na/a.c", "Cy Day/a.c"}, roster), "1=Li Na 2= 3=Cy Day");
  EXPECT_EQ(
      enrolled({"L_lina_attempt_2026-03-04-09-08-07_a.c", "L_nli_attempt_2026-03-04-09-08-07_a.c"},
               roster),
      "1=nli 2=lina 3=");
  EXPECT_EQ(enrolled({"Li Wei/a.c", "Wei Li/a.c"}, "id,name\n1,Li Wei\n2,Wei Li"),
            "1=Li Wei 2=Wei Li");
  EXPECT_EQ(enrolled({"1/a.c", "3/a.c"}, "id,group\n1,1\n2,1\n3,2"), "1=1 2= 3=3");
  EXPECT_EQ(enrolled({"ann_rooks.c", "ann_lee_rooks.c"}), "ann_lee=ann_lee ann=ann");
}

TEST(Enrolment, WorkWithoutAnOwnerMayBeThatOfAnyoneWhoHasNone) {
  const std::string roster = "id,name\n1,Ann Lee\n2,Robert Fir";
  EXPECT_EQ(enrolled({"1/a.c", "bobby/a.c"}, roster), "1=1 2=! bobby=bobby?");
  EXPECT_EQ(enrolled({"anon_x7_91_a.c"}, roster), "1=! 2=! anon_x7=anon_x7?");
  EXPECT_EQ(enrolled({"1/a.c", "bobby_2/a.c"}, roster), "1=1 2=! bobby_2=bobby_2!");
  EXPECT_EQ(enrolled({"1/a.c", "x/a.c"}, "id,submitted\n1,\nx,\n3,2026-03-04 10:00\n4,-"),
            "1=1 x=x 3=! 4=");
}

TEST(Enrolment, WhatLooksLikeLitterGoesToItsStudent) {
  for (const std::string name :
       {"bob_rooks.c.bak", "bob_rooks.c~", "#bob_rooks.c#", ".bob_rooks.c.swp", "bob.c.orig",
        "bob_rooks", "bob_rooks.txt", "bob_rooks.o"}) {
    EXPECT_EQ(enrolled({"ann_rooks.c", name}), "ann=ann bob=bob") << name;
    EXPECT_EQ(enrolled({"ann/a.c", "cy/a.c", name}, "id\nann\nbob\ncy"), "ann=ann bob=bob cy=cy")
        << name;
  }
  EXPECT_EQ(enrolled({"ann/a.c", "venv/a.c", ".idea/x", ".DS_Store"}, "id\nann\nvenv"),
            "ann=ann venv=venv stray");
}

TEST(Enrolment, OneStudentIsNotSplitInTwoSilently) {
  EXPECT_EQ(enrolled({"ann_rooks.c", "ann_rooks_final.c", "ann_rooks2.c", "Ann_two-queens_v2.c"}),
            "Ann=Ann");
  EXPECT_EQ(enrolled({"ann_queens.c", "ann_rooks.c"}), "ann_queens=ann_queens! ann=ann!");
  EXPECT_EQ(enrolled({"ann/a.c", "ann (1)/a.c"}), "ann=ann! ann (1)=ann (1)!");
  EXPECT_EQ(enrolled({"ann/a.c", "ann-final/a.c", "bob/a.c", "cy/a.c"}, "id\nann\nbob\ncy"),
            "ann=ann+ann-final bob=bob cy=cy");
}

TEST(Enrolment, AClassOfOne) {
  EXPECT_EQ(enrolled({"ann/solution.c", "ann/utils.c", "ann/stack.c"}), "ann=ann");
  EXPECT_EQ(enrolled({"lab3-ann/a.c"}, "id,name\n1,Ann\n3,Cy"), "1=lab3-ann 3=");
  EXPECT_EQ(enrolled({"张三丰/a.c"}, "id,name\n1,张三"), "1=! 张三丰=张三丰!");
  EXPECT_EQ(enrolled({"Lab_r_alder_attempt_2026-03-04-09-08-07_a.c"}, "id\nr_alder"),
            "r_alder=alder");
  EXPECT_EQ(enrolled({"Ann_2_assignsubmission_file/a.c", "a.pdf", "b.pdf"}), "Ann=Ann stray stray");
  std::vector<std::string> files = {"ann_7_100_main.c"};
  for (int n = 101; n < 120; ++n) {
    files.push_back("ann_7_" + std::to_string(n) + "_p" + std::to_string(n) + ".c");
  }
  EXPECT_EQ(enrolled(files), "ann=ann");
}

TEST(Enrolment, GroupsAreToldApartByTheirWholeNames) {
  const std::string roster = "id,group\nann,Team 1.11\nbob,Team 11.1\ncy,C++\ndi,C#";
  EXPECT_EQ(enrolled({"team-1-11/a.c", "C#/a.c"}, roster), "ann=team-1-11 bob= cy= di=C#");
  EXPECT_EQ(enrolled({"team111_7_91_a.c"}, roster), "ann=! bob=! cy=! di=! team111=team111!");
  EXPECT_EQ(enrolled({"Red/a.c", "Blue/a.c"}, "id,group,team\nann,A,Red\nbob,A,Red\nbob,A,Blue"),
            "ann=Red bob=Blue+Red!");
  EXPECT_EQ(enrolled({"C#/a.c"}, "id,group\ncy,C++"), "cy=! C#=C#!");
  EXPECT_EQ(enrolled({"AB_1_assignsubmission_file/a.c", "AB_2_assignsubmission_file/a.c"},
                     "id,group\nann,A/B\nbob,AB"),
            "ann=! bob=! AB_1=AB! AB_2=AB!");
  EXPECT_EQ(enrolled({"ann/a.c"}, "id,group\nann,ann\nbob,ann"), "ann=! bob=! ann_1=ann!");
}

TEST(Enrolment, ASectionIsNoTeam) {
  const std::string sections = "id,group\nann,Section A\nbob,Section A\ncy,Section B";
  const std::vector<std::string> files = {"Section A/ann/a.c", "Section A/bob/a.c",
                                          "Section B/cy_rooks.c"};
  EXPECT_EQ(enrolled(files, sections), "ann=ann bob=bob cy=cy");
  EXPECT_EQ(enrolled(files, "id\nann\nbob\ncy"), "ann=ann bob=bob cy=cy");
  EXPECT_EQ(enrolled(files), "ann=ann bob=bob cy=cy");
  EXPECT_EQ(enrolled({"Section A/rooks.c", "cy/a.c"}, sections),
            "ann=! bob=! cy=cy Section A=Section A!");

  EXPECT_EQ(enrolled({"Section 1/3/a.c", "Section 1/4/a.c", "Section 2/1/a.c"}, "id\n1\n2\n3\n4"),
            "1=1 2= 3=3 4=4");
  EXPECT_EQ(enrolled({"Team 1/a.c", "Team 2/a.c"}, "id\n1\n2"),
            "1=! 2=! Team 1=Team 1! Team 2=Team 2!");
  EXPECT_EQ(enrolled({"Lab 1/ann/a.c", "Lab 1/bob/a.c", "Lab 2/cy/a.c", "Lab 2/di/a.c"},
                     "id,name\n1,Ann\n2,Bob\n3,Cy\n4,Di"),
            "1=ann 2=bob 3=cy 4=di");
  EXPECT_EQ(enrolled({"guest/max.c", "max/a.c"}, "id\nmax"), "max=max guest=guest?");

  const std::string groups = "id,group\nann,Red\nbob,Red\ncy,Blue";
  EXPECT_EQ(enrolled({"Red/src/a.c", "Red/lib/b.c", "Blue/a.c"}, groups),
            "ann=Red bob=Red cy=Blue");
  EXPECT_EQ(enrolled({"Red/ann/a.c", "Blue/a.c"}, groups), "ann=ann! bob=! cy=Blue");
  EXPECT_EQ(enrolled({"Red/octo/a.c", "Red/kit/a.c", "Blue/a.c"}, groups),
            "ann=! bob=! cy=Blue Red=Red!");
}

TEST(Enrolment, CanvasTeamsAndQuizzes) {
  const std::string book = "Student,ID,Section,L (1)\n\"Müller, Jo\",41,A\n陈杉,42,A\nUser 2,43,A";
  for (const std::string team : {"1", "jomüller", "müllerjoandchen", "müller"}) {
    EXPECT_EQ(enrolled({team + "_41_901_a.c"}, book), "41=" + team + "? 42=! 43=!");
  }
  EXPECT_EQ(enrolled({"müllerjo_41_901_a.c"}, book), "41=müllerjo 42= 43=");
  EXPECT_EQ(enrolled({"42_question_7_91_a.c", "mller_jo41_question_7_92_a.c",
                      "user_243_question_7_93_a.c"},
                     book),
            "41=mller_jo 42=42 43=user_");
  EXPECT_EQ(enrolled({"al41_question_7_91_a.c", "al41_question_8_92_a.c"}), "al=al");
}

}  // namespace
}  // namespace gauntlet::grading
