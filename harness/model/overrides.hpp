// A problem's settings as they apply to one case, and replacing them for all cases at once.
#pragma once

#include <optional>

#include "model/problem.hpp"

namespace gauntlet::inline model {

Limits limits_with(Limits limits, const CaseOptions& options);

// Both replace what single cases say too. A time limit that is given is no longer derived.
void override_limits(Problem& problem, std::optional<double> seconds,
                     std::optional<double> mebibytes);
void override_compare_mode(Problem& problem, CompareMode mode);

// A limit that every case states alike becomes the problem's.
void lift_common_limits(Problem& problem);

}  // namespace gauntlet::inline model
