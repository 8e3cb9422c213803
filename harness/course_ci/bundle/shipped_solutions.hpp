// Finds a teacher's solution among the files that go to students.
#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"
#include "source/sources.hpp"

namespace gauntlet::course_ci {

// Returns the program that `shipped` gives away, or an empty path. That is any solution or
// generator byte for byte, or a right solution apart from comments and layout.
fs::path program_within(const Problem& problem, const source::Sources& shipped);

// The reference's files among `shipped` that may hold a part of the solution. Those that `provide`
// names are meant to be read, and declarations solve nothing.
std::vector<std::string> parts_of_reference_within(const Problem& problem,
                                                   const source::Sources& shipped);

}  // namespace gauntlet::course_ci
