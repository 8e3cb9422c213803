// Words what went wrong between the student's code and the teacher's, without quoting the
// teacher's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compile/assembly/assembly.hpp"

namespace gauntlet::compile {

bool is_in_teachers_file(const Message& message, const Assembly& assembly);

// Whether a line of output names a place in the teacher's files or in the student's. Nothing if it
// names neither.
std::optional<bool> names_teachers_place(const std::string& line, const Assembly& assembly);

// A compiler's output or a traceback, without the lines that it quotes from the teacher's code.
std::string without_teachers_lines(std::string_view output, const Assembly& assembly);

// Writes "provided/" before each of the teacher's files in a compiler's output, so that neither a
// reader nor a CI service takes the place for one of the student's.
void mark_provided_places(const Assembly& assembly, std::string& output);

// A sentence such as "Your code does not define 'pop'. It has 'Pop'.", if a compiler's output or a
// traceback shows that the teacher's code wanted a name in vain. Otherwise it is empty.
std::string explain_missing_names(std::string_view output, const Assembly& assembly);

// Adds that sentence to a failed build. If the teacher's files fail whatever a student writes, that
// is a MachineError. If nothing shows whose fault it is, the build gets a doubt.
void explain_joint_failure(Builder& builder, const Assembly& assembly, Build& build);

}  // namespace gauntlet::compile
