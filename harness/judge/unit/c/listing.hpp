// Finds out which tests a group has, from the teacher's side alone.
#pragma once

#include <vector>

#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge::c_tests {

// The tests are built with the reference, or else with no solution at all, and that program is
// asked. If it cannot be built without a student's header, the list is read from the files' text.
std::vector<ListedTest> list_tests(compile::Resources& resources, const Problem& problem,
                                   const TestFiles& tests);

}  // namespace gauntlet::judge::c_tests
