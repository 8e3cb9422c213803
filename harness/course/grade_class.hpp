#pragma once

#include <string>
#include <vector>

#include "course/class_folder.hpp"
#include "course/grade_student.hpp"

namespace gauntlet {

// Grades everyone on the list, storing each student as they finish, and returns the report that
// it wrote to `out`.
Report grade_class(Workshop& workshop, StudentGrader& grader, const std::vector<Suite>& suites,
                   const ClassList& list, const GradeOptions& options, const ClassFolder& out);

// Which file would be graded for whom, and why, as text for a terminal.
std::string describe_matching(Workshop& workshop, StudentGrader& grader, const ClassList& list,
                              bool colour);

}  // namespace gauntlet
