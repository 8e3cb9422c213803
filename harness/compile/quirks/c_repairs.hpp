// Gets C and C++ that compiles in Dev-C++ or Visual Studio to compile here.
#pragma once

#include <string>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Changes the draft to meet the compiler's complaints, as c_repairs.yaml says. False if there was
// nothing left to try. Without `failed`, only warnings of undeclared functions count.
bool repair_c(Draft& draft, bool is_cpp, const std::string& compiler_output, bool failed);

// False for errors that every C++ standard has alike.
bool may_want_older_standard(const std::string& compiler_output);

// Whether the compiler warned that a function may end without returning its value.
bool lacks_a_return(const std::string& compiler_output);

}  // namespace gauntlet::compile
