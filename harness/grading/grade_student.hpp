// Grades one student: it makes a result for each problem, and decides whether that is settled.
#pragma once

#include <string>
#include <vector>

#include "grading/grading_run.hpp"

namespace gauntlet::grading {

// Returns a result for each problem, with late penalties and overrides applied. A fault of the
// machine is not thrown, but gives the verdict JE. `sources` gets the graded files of each problem
// that was reached.
std::vector<Result> grade_student(const GradingRun& run, const ClassMember& member,
                                  Student& student, std::vector<source::Sources>& sources);

// Returns a JE for each problem, with this cause.
std::vector<Result> fail_student(const GradingRun& run, const ClassMember& member,
                                 const std::string& cause, Student& student);

}  // namespace gauntlet::grading
