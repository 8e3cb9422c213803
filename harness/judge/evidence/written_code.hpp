// The source files that rules and linters look at.
#pragma once

#include "compile/assembly/assembly.hpp"
#include "compile/resources.hpp"

namespace gauntlet::judge {

// Only the code among these files: in UTF-8, with LF, and without a byte order mark.
source::Sources as_clean_code(source::Sources sources, const compile::Assembly& assembly);

// The same for the student's files that are part of the program. An old version that merely lies
// beside them is not.
source::Sources written_code(compile::Resources& resources, const compile::Assembly& assembly);

}  // namespace gauntlet::judge
