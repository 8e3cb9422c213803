// A problem in any supported format becomes the one Problem value.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::formats {

// `name` is a path or a bundled problem's name. Whatever has to be unpacked goes into a new folder
// below `scratch`, which the caller keeps for as long as it uses the problem. With `as_plain`, a
// folder is read as plain cases although it holds files that are not understood.
Problem load_problem(const std::string& name, const fs::path& scratch, bool as_plain = false);

// The names of the bundled problems, sorted.
std::vector<std::string> bundled_problems();

}  // namespace gauntlet::formats
