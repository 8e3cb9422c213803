// Checks that no score depends on the speed of the machine.
#pragma once

#include <optional>
#include <vector>

#include "author/verify/verification.hpp"
#include "judge/judge.hpp"

namespace gauntlet::author {

// Runs too-slow solutions again with a longer limit, to learn by how much they miss.
Timing measure_timing(compile::Resources& resources, const Suite& suite,
                      const std::vector<JudgedSolution>& solutions,
                      const judge::JudgeOptions& options);

// Suggests a time limit that leaves both margins, if there is one.
std::optional<double> suggest_limit(double slowest_right,
                                    const std::optional<TimedRun>& fastest_too_slow);

Check check_time_limit(const Problem& problem, const Timing& timing);

}  // namespace gauntlet::author
