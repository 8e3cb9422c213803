// The marks file: a CSV table in which the teacher gives marks and comments by hand.
#pragma once

#include <string>
#include <vector>

#include "grading/enrolment/enrol.hpp"

namespace gauntlet::grading {

// Gives each member the assignment's marks and their comment, as far as the file has them. A row
// that fits nobody, and a mark that is no number or is out of range, are InputErrors with the line.
void read_marks(const Assignment& assignment, std::vector<ClassMember>& members);

// Writes the file with an empty row for each member, unless it exists. Returns whether it did.
bool start_marks_file(const Assignment& assignment, const std::vector<ClassMember>& members);

}  // namespace gauntlet::grading
