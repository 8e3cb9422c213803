// Unit tests as cases. The teacher's side says which tests there are, and each runs in a process of
// its own.
//
// Every framework has a small runner. Before any code of the student's runs, it reads and removes
// kUnitRequestFile, which holds a secret line and then the test's id. When that test has ended, it
// writes kUnitReportFile: the secret, a line "passed" or "failed", and then the failed assertion.
// reports.hpp has the other statuses. So nothing that a program prints counts, and a test that
// never reports has failed.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "compile/resources.hpp"

namespace gauntlet::judge {

// Both are in the working folder.
inline constexpr const char* kUnitRequestFile = ".gauntlet-request";
inline constexpr const char* kUnitReportFile = ".gauntlet-report";

// Makes a case of each test of the groups that are still unlisted. A fault in the teacher's files
// is an InputError, and a missing framework a MissingToolchain.
void list_unit_tests(compile::Resources& resources, Problem& problem);

// Builds the group's tests with the submission.
compile::Build build_unit_tests(compile::Resources& resources, const compile::Assembly& assembly,
                                const Group& group);

}  // namespace gauntlet::judge
