// Which of the machine's files a program may see.
#pragma once

#include <string>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::exec {

// Whether every program may read this path anyway, as part of /usr, /lib and the like.
bool is_system_path(const fs::path& path);

// The system's folders and `extra`, as a runner wants them: each symbolic link on the way is listed
// with the canonical path that it leads to.
std::vector<fs::path> readable_paths(const std::vector<fs::path>& extra);

// Canonical forms of `paths`, without those that programs cannot do without, such as /usr/bin.
std::vector<fs::path> hideable_paths(const std::vector<fs::path>& paths);

// A text that changes when a program, library, header or module is installed below `prefix`.
std::string software_below(const fs::path& prefix);
// The same for the system's folders and packages.
std::string installed_software();

// Whether any user of the machine can reach and read this canonical path.
bool is_open_to_others(const fs::path& path);

// A temporary folder from which programs may be executed.
fs::path runner_parent_folder(bool for_other_user);

}  // namespace gauntlet::exec
