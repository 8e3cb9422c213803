// Mutation testing: plants small mistakes in right solutions, to see which the cases miss.
#pragma once

#include <cstddef>
#include <vector>

#include "author/verify/verification.hpp"
#include "judge/judge.hpp"

namespace gauntlet::author {

// Changes each right C or C++ solution in at most `most_mutants` ways.
Mutation mutate_solutions(compile::Resources& resources, const Suite& suite,
                          const std::vector<JudgedSolution>& solutions, std::size_t most_mutants,
                          const judge::JudgeOptions& options);

// Reports each hole as an error.
Check check_mutation(const Problem& problem, const Mutation& mutation);

// Adds each hole's input, once, to its group in the problem file. Returns the new files.
std::vector<fs::path> fill_holes(const Problem& problem, const std::vector<Hole>& holes);

}  // namespace gauntlet::author
