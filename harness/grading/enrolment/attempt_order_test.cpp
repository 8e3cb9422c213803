#include "grading/enrolment/attempt_order.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::grading {
namespace {

// Uploads with the same `files` are copies. The deadline is at 100.
Upload sent(const std::string& download, std::size_t files, std::optional<Instant> time = {},
            TimeRow row = TimeRow::none) {
  return {.time = time, .origin = {.download = download}, .time_row = row, .copy_group = files};
}

Upload in_canvas(const std::string& download, std::size_t files, std::int64_t serial, bool late) {
  return {.marked_late = late,
          .origin = {.download = download, .lms = "canvas", .serial = serial},
          .copy_group = files};
}

// The downloads of the attempts that are left, with a ? for each that nothing dates. Every order in
// which the uploads are given must lead to the same.
std::string joined(std::vector<Upload> uploads) {
  const auto by_download = [](const Upload& upload) { return upload.origin.download; };
  std::vector<std::string> outcomes;
  std::ranges::sort(uploads, {}, by_download);
  do {
    std::vector<Upload> attempts = uploads;
    join_attempts(attempts, {.deadline = 100});
    std::string text;
    for (const Upload& one : attempts) {
      text += one.origin.download + (one.time || is_marked_by_lms(one) ? "" : "?");
    }
    if (!has(outcomes, text)) outcomes.push_back(text);
  } while (std::ranges::next_permutation(uploads, {}, by_download).found);
  return join(outcomes, " or ");
}

TEST(AttemptOrder, FollowsTimesSerialNumbersAndTheDeadline) {
  EXPECT_EQ(joined({in_canvas("a", 1, 9, false), in_canvas("b", 2, 5, false), sent("c", 3, 150)}),
            "bac");
  EXPECT_EQ(joined({in_canvas("a", 1, 9, true), sent("b", 2, 50), sent("c", 3)}), "bac?");
  EXPECT_FALSE(is_known_before(sent("a", 1, 50), in_canvas("b", 2, 9, true),
                               {.deadline = 100, .extended = true}));
  EXPECT_FALSE(is_known_before(sent("a", 1, 50), sent("b", 2, 90, TimeRow::for_everyone),
                               {.deadline = 100}));
}

TEST(AttemptOrder, OfTwoCopiesTheEarlierCounts) {
  EXPECT_EQ(joined({sent("a", 1, 150), sent("b", 1, 120)}), "b");
  EXPECT_EQ(joined({in_canvas("a", 1, 9, false), sent("b", 1)}), "a");
  EXPECT_EQ(joined({in_canvas("a", 1, 9, true), sent("b", 1)}), "b?");
  EXPECT_EQ(joined({in_canvas("a", 1, 9, true), sent("b", 1, 50)}), "b");
}

TEST(AttemptOrder, AReturnToAnEarlierVersionIsNotLost) {
  EXPECT_EQ(joined({sent("a", 1, 10), sent("b", 2, 20), sent("c", 1, 30)}), "abc");
  EXPECT_EQ(joined({sent("a", 1, 10), sent("b", 2, 20), sent("c", 1)}), "abc?");
  EXPECT_EQ(joined({sent("a", 1, 10), sent("b", 2, 20), sent("c", 1, 150, TimeRow::for_everyone)}),
            "abc?");
}

}  // namespace
}  // namespace gauntlet::grading
