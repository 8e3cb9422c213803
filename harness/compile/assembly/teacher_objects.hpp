// Compiles a provided source of C or C++ by itself. The cache then gives it to every student, and
// no fix that is made for a student can reach it.
#pragma once

#include <optional>
#include <string>

#include "compile/compile.hpp"
#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

class Builder;

// The bytes of the object file for the job's one unit, or nothing if that does not compile. The job
// holds only the teacher's files. Tolerance may add headers and options, but changes no text.
std::optional<std::string> compile_object(Builder& builder, const Compilation& job,
                                          Tolerance tolerance);

}  // namespace gauntlet::compile
