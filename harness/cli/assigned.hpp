// An assignment with its problems, for the commands that take one.
#pragma once

#include <vector>

#include "cli/shared_options.hpp"
#include "grading/assignment.hpp"

namespace gauntlet::cli {

// In the assignment's order, with its names and languages laid over them.
std::vector<Problem> load_assigned(const grading::Assignment& assignment,
                                   const SharedOptions& shared, const Store& store);
// With --seed, or else the assignment's.
std::vector<Suite> build_assigned(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared);

}  // namespace gauntlet::cli
