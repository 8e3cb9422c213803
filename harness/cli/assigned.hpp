// Loads and builds the problems of an assignment, for the commands that take one.
#pragma once

#include <vector>

#include "cli/shared_options.hpp"
#include "grading/assignment.hpp"

namespace gauntlet::cli {

// Loads the problems in the assignment's order, and applies its names and languages to them.
std::vector<Problem> load_assigned(const grading::Assignment& assignment,
                                   const SharedOptions& shared, const Store& store);
// Builds the cases with the seed of --seed, or else with the assignment's.
std::vector<Suite> build_assigned(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Problem>& problems,
                                  const SharedOptions& shared);

// Whether --group or --case left out any case of these problems.
bool leaves_out_cases(const std::vector<Problem>& problems);

}  // namespace gauntlet::cli
