// GitLab CI, which shows the JUnit file that every run writes.
#include "course_ci/services/service.hpp"
#include "support/installation.hpp"

namespace gauntlet::course_ci {

Service gitlab_service() {
  return {.name = "gitlab",
          .is_running = [] { return environment_variable("GITLAB_CI").has_value(); },
          .bundle = Bundle{.kind = PublicBundle{}, .teacher_template = "verify-gitlab"}};
}

}  // namespace gauntlet::course_ci
