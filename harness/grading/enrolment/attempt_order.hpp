// Puts a student's attempts from several downloads into one order, and finds those that are copies.
// Only what the downloads and the teacher say counts, never the order of the downloads.
#pragma once

#include <vector>

#include "grading/intake/work.hpp"
#include "grading/policy.hpp"

namespace gauntlet::grading {

bool has_several_downloads(const std::vector<Upload>& attempts);
// Whether an LMS has said if the upload is late, without giving its time.
bool is_marked_by_lms(const Upload& upload);

// Whether `one` is known to be the earlier: by their times, by the LMS's serial numbers, or because
// they lie on two sides of the deadline. It may be false both ways.
bool is_known_before(const Upload& one, const Upload& other, const Terms& terms);

// Gives one `copy_group` to uploads of different downloads that are the same submission. It reads
// their files. Call it before the teacher's times are added.
void find_copies(std::vector<Upload>& attempts, const std::vector<fs::path>& excluded);

// Keeps one upload of each group of copies, and sorts the rest. Where their order is not known,
// work without a time comes last.
void join_attempts(std::vector<Upload>& attempts, const Terms& terms);

}  // namespace gauntlet::grading
