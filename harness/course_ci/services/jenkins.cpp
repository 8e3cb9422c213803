// Jenkins, which shows the JUnit file that every run writes.
#include "course_ci/services/service.hpp"
#include "support/installation.hpp"

namespace gauntlet::course_ci {

Service jenkins_service() {
  return {.name = "jenkins",
          .is_running = [] { return environment_variable("JENKINS_URL").has_value(); }};
}

}  // namespace gauntlet::course_ci
