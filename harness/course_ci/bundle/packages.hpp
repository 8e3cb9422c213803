// The software that a service must install before it can judge some problems.
#pragma once

#include <vector>

#include "compile/resources.hpp"
#include "support/error.hpp"

namespace gauntlet::course_ci {

// Writes the script `install-packages` into the folder, or removes it if the problems need nothing
// but compilers. Returns a warning for each command whose package is not known.
std::vector<Diagnostic> write_package_script(compile::Resources& resources,
                                             const std::vector<Problem>& problems,
                                             const fs::path& folder);

}  // namespace gauntlet::course_ci
