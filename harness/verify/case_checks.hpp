// Checks of the cases themselves.
#pragma once

#include "suite/suite.hpp"
#include "verify/verification.hpp"

namespace gauntlet {

// Runs every generator call again, past the cache.
Check check_generators(Workshop& workshop, const Suite& suite);
Check check_against_lock(Workshop& workshop, const Suite& suite);
Check check_duplicates(const Suite& suite);
// Warns where guessing one answer would pay.
Check check_answer_spread(const Suite& suite);

}  // namespace gauntlet
