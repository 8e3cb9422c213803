// Starts a teacher's repository.
#pragma once

#include <string>
#include <vector>

#include "course_ci/services/service.hpp"
#include "support/file.hpp"

namespace gauntlet::course_ci {

// Where in the teacher's repository the bundle for this service goes.
std::string bundle_name(Service service);
// What the teacher does with that bundle.
std::string bundle_instructions(Service service);

// Writes assignment.yaml with a new secret seed, a README, and a CI job that verifies the problems.
// A problem is a bundled one's name or a path; one from elsewhere is copied in. Files that exist
// stay as they are, but for the copy of Gauntlet.
void write_course(const fs::path& folder, Service service,
                  const std::vector<std::string>& problems);

}  // namespace gauntlet::course_ci
