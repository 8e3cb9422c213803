// Lets a test program be built although the student has not written some function, so that only the
// tests that call it fail.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "judge/unit/c/test_project.hpp"

namespace gauntlet::judge::c_tests {

// What the student is told, by the linker's name for each function.
using MissingFunctions = std::map<std::string, std::string>;

// Reads what a linker said without and with --no-demangle. It keeps the functions that the
// teacher's code may want, and that `errors` still names after all the fixes of tolerance.
MissingFunctions find_missing_functions(std::string_view plain, std::string_view mangled,
                                        std::string_view errors, const compile::Assembly& assembly);
// C code that defines each of them to fail the test.
std::string stand_ins_for(const MissingFunctions& missing);

// The text of the teacher's `file`, in which each test that calls an undeclared function only
// fails. There is none if the compiler's output has another kind of error, or one outside the
// tests.
std::optional<std::string> without_broken_tests(const std::string& file, const std::string& text,
                                                std::string_view output,
                                                const TestProject& project);

}  // namespace gauntlet::judge::c_tests
