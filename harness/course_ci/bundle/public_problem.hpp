// The part of a problem that may lie in a student's repository.
#pragma once

#include "judge/cases/suite.hpp"

namespace gauntlet::course_ci {

// Of `unseeded`, the cases that give nothing away: all of a group that reveals its cases, and of a
// group that reveals verdicts those whose input the `final` grading does not use.
Suite public_cases(const Suite& unseeded, const Suite& final);

// The files that go out with the checker and are part of the reference too.
std::vector<Diagnostic> shared_with_checker(const Problem& problem);

// Writes a problem with these cases as files, and no program but its checker.
void write_static_problem(const Suite& suite, const fs::path& folder);

}  // namespace gauntlet::course_ci
