// Writes a bundle, which is what a CI service needs to grade an assignment, and the teacher's
// repository from which bundles are made.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course_ci/services/service.hpp"
#include "grading/assignment.hpp"
#include "judge/cases/suite.hpp"
#include "support/file.hpp"

namespace gauntlet::course_ci {

struct BundleSummary {
  std::string text;  // what went in, a line for each problem
  std::vector<Diagnostic> warnings;
};

// Writes what judges the public cases: a copy of Gauntlet, the assignment without its secrets, and
// the problems in `open`, one for each of the assignment's. `notice` starts assignment.yaml.
void write_public_judge(const grading::Assignment& assignment, const std::vector<Problem>& open,
                        std::string_view notice, const fs::path& folder,
                        std::vector<Diagnostic>& warnings);

// Writes a folder that students can read, so it gets public cases only. `suites` are those of the
// final grading, and `service` names the template.
BundleSummary write_public_bundle(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Suite>& suites, const std::string& service,
                                  const PublicBundle& bundle, const fs::path& folder);

// Writes a zip that students cannot read, with the assignment and its problems as they are. Its
// autograder stops before the service's timeout of `minutes`, and passes on --plain if `as_plain`.
BundleSummary write_private_bundle(compile::Resources& resources,
                                   const grading::Assignment& assignment,
                                   const std::vector<Problem>& problems, const std::string& service,
                                   double minutes, bool as_plain, const fs::path& zip);

// Writes assignment.yaml with a new secret seed, a README, and a CI job that verifies the problems.
// A problem is a bundled one's name or a path; one from elsewhere is copied in. Files that exist
// stay as they are, but for the copy of Gauntlet.
void write_course(const fs::path& folder, const Service& service, const Bundle& bundle,
                  const std::vector<std::string>& problems, bool as_plain);

}  // namespace gauntlet::course_ci
