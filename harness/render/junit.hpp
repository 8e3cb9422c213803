// Renders a report as JUnit XML, in the form that GitLab and Jenkins read.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Each result becomes a suite, with a test for compiling and a test for each case. A group whose
// cases are not listed is one test. The names of the tests do not depend on the outcome.
std::string to_junit(const Report& report);

}  // namespace gauntlet::render
