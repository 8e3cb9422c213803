// What the readers of graders that run shell commands share.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::formats {

// Makes it a project, with room for compilers and test runners.
void make_project(Problem& problem, Project kind);

// A case that only has to exit with 0.
Case command_case(const Problem& problem, std::string name, std::string line, double seconds);

// Warns of each command that the sandbox cannot serve.
void warn_of_unusable_tools(Problem& problem);

// Whether the path marks a test, or what tests are run with.
bool is_named_as_test(const fs::path& path);

// The files below a teacher's folder, without litter.
std::vector<fs::path> own_files_below(const fs::path& folder);

}  // namespace gauntlet::formats
