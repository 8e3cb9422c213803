// The example submissions of an ICPC package, and the time limit that follows from them.
#pragma once

#include <string>

#include "compile/resources.hpp"
#include "judge/cases/suite.hpp"

namespace gauntlet::judge {

// Throws MissingToolchain where this machine cannot run its language.
compile::Build build_example(compile::Resources& resources, const Problem& problem,
                             const SampleSolution& example);

// Whether the expectation speaks of this case.
bool applies_to(const Expectation& expected, const Problem& problem, const CaseSpec& spec);

// Replaces the problem's time rule with the limit that it gives, and says how that came about. The
// limit is measured once and then kept in the cache, so that it is the same for every student.
std::string derive_time_limit(compile::Resources& resources, Suite& suite);

}  // namespace gauntlet::judge
