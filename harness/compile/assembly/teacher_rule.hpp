// Applies a problem's `build` to a compilation.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "compile/teacher_files.hpp"

namespace gauntlet::compile {

// Whether the rule names a target, or the teacher provides a Makefile and no flags.
bool wants_make(const Assembly& assembly);

// Both change the job, which holds the files of both sides, and return the language to run it in.
source::Language under_makefile(const BuildRule& rule, Compilation& job);
source::Language under_rule(const BuildRule& rule, TeacherFiles& files, Compilation& job);

}  // namespace gauntlet::compile
