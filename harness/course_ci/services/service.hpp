// The services that run a course's CI.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/names.hpp"

namespace gauntlet::course_ci {

enum class Service : std::uint8_t { none, github, gitlab, jenkins, gradescope, classroom50 };
inline std::vector<std::string> names_of(Service /*tag*/) {
  return {"none", "github", "gitlab", "jenkins", "gradescope", "classroom50"};
}

// By the variables that a service sets, or by Gradescope's files in the working folder.
Service recognise_service();

}  // namespace gauntlet::course_ci
