#pragma once

#include <string>
#include <vector>

#include "grading/class_folder.hpp"
#include "grading/grade_student.hpp"

namespace gauntlet::grading {

// Grades everyone on the list, storing each student as they finish, and returns the report that
// it wrote to `out`.
Report grade_class(compile::Resources& resources, StudentGrader& grader,
                   const std::vector<Suite>& suites, const ClassList& list,
                   const GradeOptions& options, const ClassFolder& out);

// Which file would be graded for whom, and why, as text for a terminal.
std::string describe_matching(compile::Resources& resources, StudentGrader& grader,
                              const ClassList& list, bool colour);

}  // namespace gauntlet::grading
