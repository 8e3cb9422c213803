// A class's grades as CSV.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::grading {

// A row for each student. A cell is empty where the judge gave no score.
std::string gradebook_csv(const Report& report, const ClassRecord& course);

// The teacher's own export with the totals filled in, scaled to its points. The cell of a student
// who is excused, unsettled or without a total stays as it was. Where the LMS gives each grade to a
// whole team, their row is left out.
std::string lms_import_csv(const ClassRecord& course, const LmsSheet& sheet);

// Leaves a student unsettled whose total must not go to the LMS: one above the maximum, or a 0 for
// no program over a grade that was given by hand.
void doubt_lms_grade(const ClassRecord& course, std::span<const Result> results, Student& student);

}  // namespace gauntlet::grading
