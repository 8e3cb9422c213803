// The part of a problem that may lie in a student's repository.
#pragma once

#include <vector>

#include "model/problem.hpp"

namespace gauntlet::course_ci {

// Returns `unseeded` with only the cases that give nothing away, and no program but its checker.
// Those are all cases of a group that reveals its cases. Of a group that reveals verdicts, they
// are the cases whose input the `final` grading does not use. Both problems are built.
Problem public_part(const Problem& unseeded, const Problem& final);

// The checker, the provided files and the top level's `files` go to students too. It is an
// InputError if they hold a solution, a generator or a hidden input, and a warning if they share a
// file with the reference. The problem is built as for the final grading.
std::vector<Diagnostic> check_shipped_files(const Problem& problem);

}  // namespace gauntlet::course_ci
