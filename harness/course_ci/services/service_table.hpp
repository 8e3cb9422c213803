// The table of CI services. To add one, write its file and give it a row here.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "course_ci/services/service.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::course_ci {

Service classroom50_service();
Service github_service();
Service gitlab_service();
Service jenkins_service();
Service gradescope_service();

// The first row that is running is the one in use. Classroom 50 runs on GitHub, so it comes before
// it. Gradescope is recognised by files that a student could commit, so it comes after the others.
inline const std::vector<Service>& services() {
  static const std::vector<Service> table = {
      classroom50_service(),
      github_service(),
      gitlab_service(),
      jenkins_service(),
      gradescope_service(),
      {.name = "none", .is_running = [] { return true; }, .students_read_log = false},
  };
  return table;
}

// The row for a run outside any service.
inline const Service& no_service() { return services().back(); }

// The service of this name, or the one that is running if the name is empty.
inline const Service& find_service(const std::string& name) {
  const auto found = std::ranges::find_if(services(), [&](const Service& service) {
    return name.empty() ? service.is_running() : service.name == lowercase(name);
  });
  return found == services().end() ? no_service() : *found;
}

inline const Bundle& bundle_of(const Service& service) {
  if (service.bundle) return *service.bundle;
  throw InputError("", "there is no bundle for " + service.name, "Choose another service.");
}

}  // namespace gauntlet::course_ci
