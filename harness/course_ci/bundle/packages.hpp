// The software that a service must install before it can judge some problems.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "compile/resources.hpp"
#include "support/error.hpp"

namespace gauntlet::course_ci {

// Debian's packages of the test frameworks and tools. It adds a warning for each command whose
// package is not known.
std::set<std::string> needed_packages(compile::Resources& resources,
                                      const std::vector<Problem>& problems,
                                      std::vector<Diagnostic>& warnings);

// Writes the script `install-packages` into the folder, or removes it if the problems need nothing
// but compilers. Returns those warnings.
std::vector<Diagnostic> write_package_script(compile::Resources& resources,
                                             const std::vector<Problem>& problems,
                                             const fs::path& folder);

}  // namespace gauntlet::course_ci
