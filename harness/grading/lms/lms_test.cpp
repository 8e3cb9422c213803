#include <gtest/gtest.h>

#include <random>

#include "grading/lms/lms.hpp"
#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

std::string spelled(const std::string& lms, const std::string& file) {
  const std::optional<LmsName> name = find_lms(lms).parse_name(file, "");
  if (!name) return "nothing";
  return join({name->student, name->lms_id, name->file}, "|") + (name->marked_late ? "|late" : "");
}

TEST(LmsNames, Canvas) {
  EXPECT_EQ(spelled("canvas", "alderrin_LATE_412_9031_my_sum-1.c"), "alderrin|412|my_sum-1.c|late");
  EXPECT_EQ(spelled("canvas", "de_la_cruz_412_9031_2026_1_a.c"), "de_la_cruz|412|2026_1_a.c");
  EXPECT_EQ(spelled("canvas", "group_1_412_9031_a.c"), "group_1|412|a.c");
  EXPECT_EQ(spelled("canvas", "LATE_anon_x7Gq2_9031_a.c"), "anon_x7Gq2||a.c|late");
  EXPECT_EQ(spelled("canvas", "陈杉_417_text.html"), "陈杉|417|text.html");
  EXPECT_EQ(spelled("canvas", "1_412_9001_a.c"), "1|412|a.c");
  EXPECT_EQ(spelled("canvas", "alder_rin412_question_7701_9001_1_a.c"), "alder_rin|412|1_a.c");
  EXPECT_EQ(spelled("canvas", "2026_3_14_ann.c"), "nothing");
  EXPECT_EQ(spelled("canvas", "alice_2026_rooks.c"), "nothing");
}

TEST(LmsNames, MoodleBlackboardAndBrightspace) {
  EXPECT_EQ(spelled("moodle", "Rin Alder_73_assignsubmission_file_"), "Rin Alder|73|");
  EXPECT_EQ(spelled("moodle", "Rin Alder_73_assignsubmission_file_a_b.c"), "Rin Alder|73|a_b.c");
  EXPECT_EQ(spelled("moodle", "Default group_assignsubmission_file"), "Default group||");
  EXPECT_EQ(spelled("blackboard", "L_ra_attempt_2026-03-04-09-08-07_a.c"), "L_ra||a.c");
  EXPECT_EQ(spelled("brightspace", "4-9 - Rin - Alder - Mar 4, 2026 908 AM - a.c"),
            "Rin - Alder|4|a.c");
}

TEST(LmsNames, BlackboardInAnyLanguage) {
  for (const std::string word : {"尝试", "Versuch", "lần thử"}) {
    EXPECT_EQ(spelled("blackboard", "L_ra_" + word + "_2026-03-04-09-08-07_a_b.c"), "L_ra||a_b.c");
  }
  EXPECT_EQ(spelled("blackboard", "ann_sum_2026-03-04-09-08-07_a.c"), "nothing");
}

TEST(LmsNames, BrightspaceWithAnIdOrATightDash) {
  for (const std::string middle :
       {"r12 Anne-May Fir - Mar 4, 2026 908 AM", "r12 - Anne-May Fir- 4 March, 2026 908 AM",
        "r12 - Anne-May Fir-2026-03-04 0908"}) {
    const LmsName name = find_lms("brightspace")
                             .parse_name("4-9 - " + middle + " - a - b.c", "")
                             .value_or(LmsName{});
    EXPECT_EQ(join({name.id, name.name, name.file, format_time(name.time.value_or(0), "")}, "|"),
              "r12|Anne-May Fir|a - b.c|2026-03-04 09:08:00 +00:00");
  }
  EXPECT_EQ(spelled("brightspace", "4-9 - Al Fir- 4 maaliskuuta 2026 0908 - a.c"), "Al Fir|4|a.c");
}

TEST(LmsNames, RandomNamesNeverGiveANamelessStudent) {
  std::mt19937 random(1);
  const std::vector<std::string> pieces = {"_",
                                           "_",
                                           "a",
                                           "12",
                                           "345",
                                           "LATE",
                                           "anon",
                                           "text.html",
                                           "_assignsubmission_",
                                           "_attempt_",
                                           "2026-03-04-09-08-07",
                                           " - ",
                                           "1-2"};
  for (int round = 0; round < 5000; ++round) {
    std::string name;
    for (auto count = random() % 10; count > 0; --count) name += pieces[random() % pieces.size()];
    for (const Lms& lms : lms_table()) {
      if (lms.parse_name == nullptr) continue;
      const auto parsed = lms.parse_name(name, "");
      EXPECT_TRUE(!parsed || !parsed->student.empty()) << name;
    }
  }
}

TEST(LmsTable, AnLmsWithARosterHasAFileToUpload) {
  for (const Lms& lms : lms_table()) {
    EXPECT_EQ(lms.read_roster == nullptr, lms.upload_file.empty()) << lms.name;
    EXPECT_EQ(&find_lms(lms.name), &lms);
  }
}

}  // namespace
}  // namespace gauntlet::grading
