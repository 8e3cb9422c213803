// On Windows a long is as wide as an int, so %d and %ld each work for both.
#pragma once

#include <string>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Whether the compiler warned of a format for an int that is given a long, or the reverse.
bool mixes_int_and_long(const std::string& compiler_output);

// Makes the corrections that the compiler proposed for those, under -fdiagnostics-parseable-fixits.
void correct_int_and_long(Draft& draft, const std::string& compiler_output);

}  // namespace gauntlet::compile
