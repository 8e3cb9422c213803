// What the ICPC format asks of a package.
#pragma once

#include <vector>

#include "judge/judge.hpp"
#include "verify/verification.hpp"

namespace gauntlet {

// Every input passes every validator, and each invalid one fails some.
Check check_package_inputs(Workshop& workshop, const Suite& suite);
// The output validator takes the samples' outputs and the valid ones, and none of the invalid.
Check check_package_outputs(Workshop& workshop, const Suite& suite);

// Judges the example submissions into `judged`. Those without a toolchain are named and left out.
Check check_package_submissions(Workshop& workshop, const Suite& suite, const JudgeOptions& options,
                                std::vector<JudgedSolution>& judged);
// The margins on both sides of the time limit.
Check check_package_timing(Workshop& workshop, const Suite& suite,
                           const std::vector<JudgedSolution>& judged);

}  // namespace gauntlet
