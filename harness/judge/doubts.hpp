// Tells the teacher and the student where a guess of the build may have caused a failure.
#pragma once

#include "compile/program.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Adds the flag and the note of each doubt that could have decided this result.
void add_doubts(const compile::Build& build, const Problem& problem, Result& result);

}  // namespace gauntlet::judge
