// Grades a whole class, or shows what a run would grade.
#pragma once

#include <string>

#include "grading/class_folder.hpp"
#include "grading/download_watch.hpp"
#include "grading/grading_run.hpp"

namespace gauntlet::grading {

// Grades everyone on the list, and stores each student as soon as they are judged. Explanations
// need the whole class, and are added afterwards. It returns the
// report that it wrote to `out`.
Report grade_class(const GradingRun& run, const DownloadWatch& watch, const ClassFolder& out,
                   const Progress& progress);

// Returns a table for the terminal that says which file would be graded for whom, and why.
std::string describe_matching(const GradingRun& run, bool colour);

}  // namespace gauntlet::grading
