// Checks of the cases themselves.
#pragma once

#include "author/verify/verification.hpp"
#include "judge/cases/suite.hpp"

namespace gauntlet::author {

// Runs every generator call again, past the cache.
Check check_generators(compile::Resources& resources, const Suite& suite);
Check check_against_lock(compile::Resources& resources, const Suite& suite);
Check check_duplicates(const Suite& suite);
// Warns where guessing one answer would pay.
Check check_answer_spread(const Suite& suite);

}  // namespace gauntlet::author
