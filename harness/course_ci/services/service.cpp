#include "course_ci/services/service.hpp"

#include "support/installation.hpp"

namespace gauntlet::course_ci {

Service recognise_service() {
  // Classroom 50 runs on GitHub Actions, so it comes first.
  if (environment_variable("CLASSROOM") && environment_variable("SUBMISSION_TAG")) {
    return Service::classroom50;
  }
  if (environment_variable("GITHUB_ACTIONS")) return Service::github;
  if (environment_variable("GITLAB_CI")) return Service::gitlab;
  if (environment_variable("JENKINS_URL")) return Service::jenkins;
  // Last, because a student could commit such files.
  const bool gradescope = fs::exists("submission_metadata.json") && fs::is_directory("submission");
  return gradescope ? Service::gradescope : Service::none;
}

}  // namespace gauntlet::course_ci
