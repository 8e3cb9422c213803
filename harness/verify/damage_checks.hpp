// Checks that the programs which guard inputs and outputs reject damaged ones.
#pragma once

#include "suite/suite.hpp"
#include "verify/verification.hpp"

namespace gauntlet {

Check check_validator(Workshop& workshop, const Suite& suite);
// The problem's checker, or else its comparison.
Check check_checker(Workshop& workshop, const Suite& suite);

}  // namespace gauntlet
