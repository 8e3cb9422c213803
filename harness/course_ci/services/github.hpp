// GitHub Actions. Its workflow commands also serve the services that run on it.
#pragma once

#include <string>

#include "course_ci/services/service.hpp"

namespace gauntlet::course_ci {

// GitHub's runner obeys commands anywhere in a line of the log. The pause has a token that no
// program can guess.
CommandPause make_command_pause();

// Makes an annotation for each line that the compiler names, and one for any other failed result.
// There are at most ten, which is all that GitHub shows. Each `submission` is a path relative to
// `repository`.
std::string github_annotations(const Report& report, const fs::path& repository);

}  // namespace gauntlet::course_ci
