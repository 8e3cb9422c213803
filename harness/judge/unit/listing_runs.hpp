// For frameworks whose runner lists the tests by loading them, when it is asked for an empty id.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judge/unit/reports.hpp"

namespace gauntlet::judge {

// The teacher's files and rule for a language, with no file of a student's.
compile::Assembly assembly_of_nobody(compile::Resources& resources, const Problem& problem,
                                     const source::Language& language);
// Nothing unless the problem has a reference in the language's family.
std::optional<compile::Assembly> assembly_of_reference(compile::Resources& resources,
                                                       const Problem& problem,
                                                       const source::Language& language);

// The assembly with these files of the teacher's, but for their own versions of a student's file.
// `refusal` is set if no code of the student's is left.
compile::Assembly with_test_files(const compile::Assembly& assembly, source::Sources tests);

// Whether either side seems to use random numbers or threads. Repeats are dear under a framework,
// so this takes fewer signs than a compiler's build does.
bool may_vary(const compile::Assembly& joint);

// The result is stored, so the runner runs once for a class.
Listing run_listing(compile::Resources& resources, const compile::Program& runner,
                    const TestFiles& tests);
// Throws the listing's fault, with the path that its file has on the teacher's machine.
std::vector<ListedTest> tests_or_fault(Listing listing, const TestFiles& tests);

}  // namespace gauntlet::judge
