// Copies a problem's files into a folder, and makes the problem name the copies.
#pragma once

#include "model/problem.hpp"

namespace gauntlet::formats {

// The cases must be built.
void copy_files_of(Problem& problem, const fs::path& folder);

}  // namespace gauntlet::formats
