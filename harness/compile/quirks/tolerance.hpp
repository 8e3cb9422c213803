// Compiles a program as the student's own tools would have, and says what that took.
#pragma once

#include <functional>

#include "compile/compile.hpp"
#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

using CompileStep = std::function<Build(const Compilation&)>;

// Goes through the stages of table.hpp, and calls `compile_once` as often as that takes. It sets
// the Build's notes and hints, and explains its errors.
Build compile_tolerantly(const CompileStep& compile_once, const Compilation& job,
                         const Tolerance& tolerance);

}  // namespace gauntlet::compile
