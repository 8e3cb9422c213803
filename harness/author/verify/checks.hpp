// The checks of a problem's cases, of its validators and checker, and of an ICPC package.
#pragma once

#include <vector>

#include "author/verify/verification.hpp"
#include "formats/icpc/icpc.hpp"
#include "judge/cases/suite.hpp"
#include "judge/judge.hpp"

namespace gauntlet::author {

// Runs every generator call again, past the cache.
Check check_generators(compile::Resources& resources, const Suite& suite);
Check check_against_lock(compile::Resources& resources, const Suite& suite);
Check check_duplicates(const Suite& suite);
// Warns if a program could earn much by always printing the same answer.
Check check_answer_spread(const Suite& suite);

Check check_validator(compile::Resources& resources, const Suite& suite);
// Tries the problem's checker, or else its comparison, on damaged outputs.
Check check_checker(compile::Resources& resources, const Suite& suite);

// These two look for points that a student gets without any work.
Check check_starter(compile::Resources& resources, const Suite& suite,
                    const judge::JudgeOptions& options);
Check check_rule_points(const Problem& problem);

// These four are what the ICPC format asks of a package. First, every input must pass every
// validator, and each invalid input must fail one.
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
// Checks the margins on both sides of the time limit.
Check check_package_timing(compile::Resources& resources, const Suite& suite,
                           const formats::PackageChecks& package,
                           const std::vector<JudgedSolution>& judged);

}  // namespace gauntlet::author
