// Starts a teacher's repository.
#pragma once

#include <string>
#include <vector>

#include "course_ci/services/service.hpp"
#include "support/file.hpp"

namespace gauntlet::course_ci {

// Writes assignment.yaml with a new secret seed, a README, and a CI job that verifies the problems.
// A problem is a bundled one's name or a path; one from elsewhere is copied in. Files that exist
// stay as they are, but for the copy of Gauntlet.
void write_course(const fs::path& folder, const Service& service, const Bundle& bundle,
                  const std::vector<std::string>& problems);

}  // namespace gauntlet::course_ci
