// Checks that no score depends on the speed of the machine.
#pragma once

#include <optional>
#include <vector>

#include "judge/judge.hpp"
#include "verify/verification.hpp"

namespace gauntlet {

// Runs too-slow solutions again with a longer limit, to learn by how much they miss.
Timing measure_timing(Workshop& workshop, const Suite& suite,
                      const std::vector<JudgedSolution>& solutions, const JudgeOptions& options);

// Nothing where no limit leaves both margins.
std::optional<double> suggest_limit(double slowest_right,
                                    const std::optional<TimedRun>& fastest_too_slow);

Check check_time_limit(const Problem& problem, const Timing& timing);

}  // namespace gauntlet
