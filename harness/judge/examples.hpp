// A problem's sample solutions, and the time limit that may be derived from them.
#pragma once

#include <string>

#include "compile/resources.hpp"
#include "model/problem.hpp"

namespace gauntlet::judge {

// Builds it as a student's program would be built. Throws MissingToolchain where this machine
// cannot run its language.
compile::Build build_solution(compile::Resources& resources, const Problem& problem,
                              const SampleSolution& solution);

// Replaces the problem's time rule with the limit that it gives, and says how that came about. The
// limit is measured once and then kept in the cache, so that it is the same for every student.
std::string derive_time_limit(compile::Resources& resources, Suite& suite);

}  // namespace gauntlet::judge
