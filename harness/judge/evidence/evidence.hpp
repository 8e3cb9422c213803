// Cases that look at more than what a program prints: its use of memory, and its source.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "judge/attempt.hpp"

namespace gauntlet::judge {

// valgrind writes its logs into the working folder, under names that start like this.
inline constexpr const char* kValgrindLogPrefix = ".gauntlet-memcheck-";
inline constexpr const char* kValgrindPackage = "valgrind";
// The valgrind that programs can use. The path is empty if none is installed.
fs::path find_valgrind();

// For a group with `memcheck`. `usual` is the build that the cases of its base group run.
compile::Build build_for_memcheck(compile::Resources& resources, const Problem& problem,
                                  const Group& group, const compile::Assembly& assembly,
                                  compile::Build usual);
Attempt attempt_under_memcheck(const CaseJob& job, double overtime);

// For a group with `forbid` or `require`. Its program is never started: `joint` holds the code that
// is read, and `files` the starter.
compile::Build build_for_rules(compile::Resources& resources, const Problem& problem,
                               const compile::Assembly& assembly);
Attempt attempt_rule(const CaseJob& job);

// For a group with `command`. Its program's `files` are what the command may read, and its
// `arguments` name the student's.
compile::Build build_for_command(compile::Resources& resources, const compile::Assembly& assembly);
Attempt attempt_command(const CaseJob& job);

}  // namespace gauntlet::judge
