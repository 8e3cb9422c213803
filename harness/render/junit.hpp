// JUnit XML, as GitLab and Jenkins read it.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// A suite for each result, with a test for compiling and one for each case, or for the whole group
// where its cases are not listed. The names do not depend on the outcome.
std::string to_junit(const Report& report);

}  // namespace gauntlet::render
