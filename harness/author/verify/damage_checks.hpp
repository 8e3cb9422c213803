// Checks that the programs which guard inputs and outputs reject damaged ones.
#pragma once

#include "author/verify/verification.hpp"
#include "judge/cases/suite.hpp"

namespace gauntlet::author {

Check check_validator(compile::Resources& resources, const Suite& suite);
// The problem's checker, or else its comparison.
Check check_checker(compile::Resources& resources, const Suite& suite);

}  // namespace gauntlet::author
