// The problem that `gauntlet new problem` writes.
#pragma once

#include <string>
#include <vector>

#include "support/file.hpp"

namespace gauntlet::author {

// Throws if the folder's name cannot be that of a problem.
void check_problem_name(const fs::path& folder);

// Makes the folder, or takes an empty one. Anything else at that path is an InputError.
void make_empty_folder(const fs::path& folder);

std::vector<std::string> starting_languages();

// Writes a small working problem, named after `folder`, and returns the names of its files. A
// folder that holds anything already is an InputError. Without a language, it is in C++.
std::vector<std::string> write_new_problem(const fs::path& folder, std::string_view language);

}  // namespace gauntlet::author
