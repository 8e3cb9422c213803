// Unit tests are not built by make, which would compile the framework again for each student. So
// make is asked which commands it would run, and their flags are used.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/unit/frameworks.hpp"

namespace gauntlet::judge::c_tests {

// The assembly's rule, with the flags and libraries of the teacher's Makefile if that applies.
BuildRule with_makefile_flags(compile::Builder& builder, const compile::Assembly& assembly,
                              const TestFiles& tests);

// Reads the output of `make --dry-run`. The flags are those of the commands that compile any of
// `sources`, or else those of all. There is no rule if no command calls a compiler.
std::optional<BuildRule> rule_in_commands(std::string_view commands,
                                          const std::vector<std::string>& sources);

}  // namespace gauntlet::judge::c_tests
