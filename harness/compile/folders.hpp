// The two special ways to build a C or C++ program of several files: with its Makefile, and with
// its .c files compiled as C beside C++.
#pragma once

#include <string>

#include "compile/compile.hpp"

namespace gauntlet::compile {

// Whether the job is C or C++ with a Makefile at the top of its folder.
bool has_makefile(const Compilation& job);

// The job's language with `make` as its compiler. Throws MissingToolchain.
source::Language language_of_makefile(const Compilation& job);

// Removes objects and executables, because make would think that they are up to date.
void drop_build_products(source::Sources& sources);

// Whether this unit of a C++ program is a .c file other than the main one.
bool is_c_helper(const Compilation& job, const std::string& unit);
// Whether a C++ program has such units, and declares something extern "C".
bool calls_c_helpers(const Compilation& job);
// This placeholder is like {sources}, but marks each file as C or as C++.
constexpr const char* kMixedSources = "{mixed_sources}";
// The job's language, changed to compile the C helpers as C.
source::Language language_with_c_helpers(const Compilation& job);

}  // namespace gauntlet::compile
