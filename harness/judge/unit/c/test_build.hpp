// Builds the program that holds a group's tests and a submission.
#pragma once

#include <cstdint>

#include "judge/unit/c/test_project.hpp"

namespace gauntlet::judge::c_tests {

// What a function that the submission lacks costs: the tests that call it, or the whole build.
enum class Missing : std::uint8_t { loses_tests, loses_build };

// If a file of the teacher's fails to compile whatever a student writes, that is an InputError.
compile::Build build_test_program(compile::Builder& builder, const TestProject& project,
                                  Missing missing);

}  // namespace gauntlet::judge::c_tests
