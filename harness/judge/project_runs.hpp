// Runs the cases of a project. They share a working folder, so they run one after another.
#pragma once

#include <vector>

#include "judge/loop.hpp"

namespace gauntlet::judge {

// Returns a result for each case of each group.
std::vector<std::vector<CaseResult>> run_project(const Context& context, const Problem& problem,
                                                 const compile::Program& program,
                                                 const JudgeOptions& options);

}  // namespace gauntlet::judge
