// Habits from Dev-C++ and Visual Studio that compile here, but then do something else.
#pragma once

#include "program/draft.hpp"

namespace gauntlet {

// Whether the file's name makes it a C or C++ source or header.
bool is_c_family_file(const std::string& name);

// Whether the sources use what only C++ has: its standard headers, or a namespace.
bool looks_like_cpp(const Sources& sources);

// Deals with `void main`, `main` without a type, %I64d, and freopen of standard input or output.
void tolerate_c_habits(Draft& draft);

}  // namespace gauntlet
