// The part of a problem that may lie in a student's repository.
#pragma once

#include <vector>

#include "compile/resources.hpp"
#include "model/problem.hpp"

namespace gauntlet::course_ci {

// Builds the problem without the seed, and keeps only the cases that give nothing away, and no
// program but its checker. Those are all cases of a group that reveals its cases. Of a group that
// reveals verdicts, they are the cases whose input the `final` grading does not use. There may be
// none. `final` is built.
Problem build_public_part(compile::Resources& resources, const Problem& final);

// The checker, the provided files and the top level's `files` go to students too. It is an
// InputError if they hold a solution, a generator or a hidden input, and a warning if they share a
// file with the reference. The problem is built as for the final grading.
std::vector<Diagnostic> check_shipped_files(const Problem& problem);

}  // namespace gauntlet::course_ci
