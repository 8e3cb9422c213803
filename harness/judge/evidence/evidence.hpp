// Cases that look at more than what a program prints: its use of memory, and its source.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "judge/attempt.hpp"

namespace gauntlet::judge {

// The build, changed to run under valgrind.
compile::Build under_memcheck(compile::Resources& resources, const compile::Assembly& assembly,
                              compile::Build build);
Attempt attempt_under_memcheck(const CaseJob& job, double overtime);

// For a group with `forbid`, `require` or `command`: a program that holds the student's own files.
compile::Build build_for_reading(compile::Resources& resources, const compile::Assembly& assembly,
                                 const Group& group);
Attempt attempt_rule(const CaseJob& job);
Attempt attempt_command(const CaseJob& job);

}  // namespace gauntlet::judge
