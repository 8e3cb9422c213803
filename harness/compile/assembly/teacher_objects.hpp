// Compiles provided sources of C or C++ by themselves. The cache then gives them to every student,
// and no fix that is made for a student can reach them.
#pragma once

#include <set>
#include <string>

#include "compile/assembly/assembly.hpp"

namespace gauntlet::compile {

// Replaces these units of the job by their object files. They must include nothing of the
// student's. A unit that does not compile stays in the job, where its errors will show.
void use_teachers_objects(Builder& builder, const Assembly& assembly,
                          const std::set<std::string>& units, Compilation& whole);

}  // namespace gauntlet::compile
