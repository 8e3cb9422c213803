// Puts a handout in place of an earlier one. A list of hashes tells which files are its own, since
// a starter or a sample has no signature.
#pragma once

#include <vector>

#include "support/file.hpp"

namespace gauntlet::course_ci {

// Throws an InputError unless the folder is absent, empty or an earlier handout. Students get the
// whole folder, so it must not be one in which the teacher keeps other things.
void check_handout_folder(const fs::path& folder);

// Copies `staged` to `folder`, and removes what only the earlier handout had. A file in the way
// that somebody has edited or added is an InputError, and then nothing changes. Returns the other
// files that are not the handout's.
std::vector<fs::path> replace_handout(const fs::path& staged, const fs::path& folder);

}  // namespace gauntlet::course_ci
