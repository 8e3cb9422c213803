// Describes a graded class for the terminal.
#pragma once

#include <cstddef>
#include <string>

#include "model/result.hpp"

namespace gauntlet::grading {

// Shows the students if the class is small, then the changed scores, the common mistakes, the
// challenges and the notices.
std::string summarise_class(const Report& report, const ClassRecord& course, bool colour);
// Shows at most `most` notices. The text is empty if there are none.
std::string describe_notices(const ClassRecord& course, std::size_t most, bool colour);

}  // namespace gauntlet::grading
