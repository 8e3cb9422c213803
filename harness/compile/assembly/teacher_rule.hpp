// Applies a problem's `build` to a compilation.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "compile/teacher_files.hpp"

namespace gauntlet::compile {

// Whether this is a jar, an object file, or a static or shared library.
bool is_library(const fs::path& name);
bool holds_makefile(const source::Sources& sources);

// Whether C or C++ is built by make: the rule names a target, or the teacher provides a Makefile
// and no flags.
bool wants_make(const Assembly& assembly);
// Whether the teacher has said which programs must compile, so that no fix may help another one.
bool forbids_fixes(const Assembly& assembly);

// Each changes the job, and returns the language to run it in. The job's flags are those that
// Gauntlet adds.
source::Language under_makefile(const BuildRule& rule, Compilation& job);
source::Language under_flags(const BuildRule& rule, Compilation& job);
// The flags, and also the libraries and the class path. The job holds the files of both sides.
source::Language under_rule(const BuildRule& rule, TeacherFiles& files, Compilation& job);

}  // namespace gauntlet::compile
