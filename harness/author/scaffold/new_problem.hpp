// The problem that `gauntlet new problem` writes.
#pragma once

#include <string>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::author {

// Writes a small working problem, named after `folder`, and returns the names of its files. A
// folder that holds anything already is an InputError.
std::vector<std::string> write_new_problem(const fs::path& folder);

}  // namespace gauntlet::author
