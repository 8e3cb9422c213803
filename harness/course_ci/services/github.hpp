// The workflow commands of GitHub Actions.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::course_ci {

// The runner obeys commands anywhere in a line of the log. Between these two lines it obeys none.
struct CommandPause {
  std::string begin;
  std::string end;
};
// With a token that no program can foresee.
CommandPause make_command_pause();

// An error on each line that the compiler names, and one for any other failed result: at most ten,
// which is all that GitHub shows. Each `submission` is a path relative to `repository`.
std::string github_annotations(const Report& report, const fs::path& repository);

}  // namespace gauntlet::course_ci
