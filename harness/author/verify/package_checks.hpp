// What the ICPC format asks of a package.
#pragma once

#include <vector>

#include "author/verify/verification.hpp"
#include "judge/judge.hpp"

#include "formats/icpc/icpc.hpp"

namespace gauntlet::author {

// Every input passes every validator, and each invalid one fails some.
Check check_package_inputs(compile::Resources& resources, const Suite& suite,
                           const formats::PackageChecks& package);
// The output validator takes the samples' outputs and the valid ones, and none of the invalid.
Check check_package_outputs(compile::Resources& resources, const Suite& suite,
                            const formats::PackageChecks& package);

// Judges the example submissions into `judged`. Those without a toolchain are named and left out.
Check check_package_submissions(compile::Resources& resources, const Suite& suite,
                                const formats::PackageChecks& package,
                                const judge::JudgeOptions& options,
                                std::vector<JudgedSolution>& judged);
// The margins on both sides of the time limit.
Check check_package_timing(compile::Resources& resources, const Suite& suite,
                           const formats::PackageChecks& package,
                           const std::vector<JudgedSolution>& judged);

}  // namespace gauntlet::author
