#include "grading/marks_file.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "support/tables/csv.hpp"

namespace gauntlet::grading {
namespace {

std::vector<ClassMember> numbered_members(std::size_t count) {
  std::vector<ClassMember> members(count);
  for (std::size_t i = 0; i < count; ++i) members[i].student.id = fmt::format("{:04}", i + 1);
  return members;
}

TEST(MarksFile, AnyOrderSeparatorAndDecimalMarkGivesTheSameMarks) {
  const TempDir folder;
  const Assignment assignment{.marks_file = folder.path() / "marks.csv", .marks = {{"style", 20}}};
  std::mt19937 random(14);
  for (int round = 0; round < 200; ++round) {
    std::vector<ClassMember> members = numbered_members(1 + random() % 6);
    const bool drops_zeros = random() % 2 == 0;
    const char* const point = random() % 2 == 0 ? "." : ",";
    std::vector<double> given;
    std::vector<std::vector<std::string>> rows = {{"ID", "Style", "comment"}};
    for (std::size_t i = 0; i < members.size(); ++i) {
      given.push_back(static_cast<double>(random() % 81) / 4);
      rows.push_back({drops_zeros ? std::to_string(i + 1) : members[i].student.id,
                      replace_all(format_number(given[i]), ".", point), "- a, \"b\";\nc"});
    }
    std::shuffle(rows.begin() + 1, rows.end(), random);
    for (auto& row : rows) std::rotate(row.begin(), row.begin() + round % 3, row.end());
    write_file(assignment.marks_file, to_csv(rows, ",;\t"[random() % 3]));
    read_marks(assignment, members);
    for (std::size_t i = 0; i < members.size(); ++i) {
      ASSERT_EQ(members[i].student.marks.at(0).given, given[i]) << round;
      ASSERT_EQ(members[i].student.comment, "- a, \"b\";\nc") << round;
    }
  }
}

TEST(MarksFile, ADamagedFileIsRefusedOrGivesMarksInRange) {
  const TempDir folder;
  const Assignment assignment{.marks_file = folder.path() / "marks.csv", .marks = {{"style", 20}}};
  constexpr std::string_view kBytes = "0129,;.-\"\nEx ";
  std::mt19937 random(15);
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    std::string text = "id,style,comment\n0001,12.5,good\n0002,20,\n";
    text[random() % text.size()] = kBytes[random() % kBytes.size()];
    write_file(assignment.marks_file, text);
    std::vector<ClassMember> members = numbered_members(2);
    try {
      read_marks(assignment, members);
      for (const ClassMember& member : members) {
        const double mark = member.student.marks.at(0).given.value_or(0);
        ASSERT_TRUE(mark >= 0 && mark <= 20) << text;
      }
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 500);
}

}  // namespace
}  // namespace gauntlet::grading
