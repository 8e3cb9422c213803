// Judges a problem's own solutions, and checks what they get against what is declared.
#pragma once

#include <string>
#include <vector>

#include "author/verify/verification.hpp"
#include "judge/judge.hpp"

namespace gauntlet::author {

// Whether it is declared to pass every case.
bool is_right(const SampleSolution& solution);

// Reports a JE. It is an InputError if the problem has a checker, which is then the likely cause,
// and otherwise a MachineError.
[[noreturn]] void throw_judge_error(const Problem& problem, const Result& result,
                                    const std::string& program);

// Judges the reference and every sample solution.
std::vector<JudgedSolution> judge_solutions(compile::Resources& resources, const Suite& suite,
                                            const judge::JudgeOptions& options);

Check check_brute_force(compile::Resources& resources, const Suite& suite,
                        const judge::JudgeOptions& options);
Check check_solutions(const std::vector<JudgedSolution>& solutions);
Check check_ladder(const std::vector<JudgedSolution>& solutions);
// Warns of a wrong solution that only one case catches.
Check check_mistakes(const Problem& problem, const std::vector<JudgedSolution>& solutions);

}  // namespace gauntlet::author
