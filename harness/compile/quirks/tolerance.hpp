// Compiles a program as the student's own tools would have, and says what that took.
#pragma once

#include <functional>

#include "compile/compile.hpp"

namespace gauntlet::compile {

using CompileStep = std::function<Build(const Compilation&)>;

struct Tolerance {
  bool strict = false;
  // Also build it as written, wherever a tolerance could spoil a program that is right as it is.
  bool with_alternatives = true;
  bool uses_files = false;  // the problem itself wants named files read and written
  bool literal = false;     // only what it takes to compile: nothing that changes a meaning
};

// Calls `compile_once` as often as it takes. Sets the Build's notes and hints, and explains errors.
Build compile_tolerantly(const CompileStep& compile_once, const Compilation& job,
                         Tolerance tolerance);

}  // namespace gauntlet::compile
