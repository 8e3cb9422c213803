// What a CI service needs to grade an assignment, made from the teacher's copy of it.
#pragma once

#include <string>
#include <vector>

#include "course_ci/services/service.hpp"
#include "grading/assignment.hpp"
#include "judge/cases/suite.hpp"

namespace gauntlet::course_ci {

struct BundleSummary {
  std::string text;  // what went in, a line for each problem
  std::vector<Diagnostic> warnings;
};

// Students can read these bundles, so they get public cases only: a template repository for GitHub
// or GitLab, or the autograder folder of Classroom 50. `suites` are those of the final grading.
BundleSummary write_public_bundle(compile::Resources& resources,
                                  const grading::Assignment& assignment,
                                  const std::vector<Suite>& suites, Service service,
                                  const fs::path& folder);

// The zip for Gradescope, which students cannot read, holds the assignment and its problems as they
// are. Its autograder stops before Gradescope's timeout of `minutes`.
BundleSummary write_gradescope_bundle(const grading::Assignment& assignment,
                                      const std::vector<Suite>& suites, double minutes,
                                      const fs::path& zip);

}  // namespace gauntlet::course_ci
