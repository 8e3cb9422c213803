// A graded class in the terminal.
#pragma once

#include <cstddef>
#include <string>

#include "model/result.hpp"

namespace gauntlet::grading {

// The students of a small class, then the scores that moved, the challenges and the notices.
std::string summarise_class(const Report& report, const ClassRecord& course, bool colour);
// Empty if there are none.
std::string describe_notices(const ClassRecord& course, std::size_t most, bool colour);

}  // namespace gauntlet::grading
