// Problems whose checker talks to the submission, or has it run several times, or both.
#pragma once

#include "judge/attempt.hpp"

namespace gauntlet::judge {

// The limits apply to each pass, and the facts are those of the pass that came nearest to them.
Attempt attempt_passes(const CaseJob& job, double overtime);

}  // namespace gauntlet::judge
