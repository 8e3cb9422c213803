// What building C and C++ needs to know about a program: which of the two languages it is, how it
// can be linked, and whether it has a Makefile or mixes both languages.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "compile/compile.hpp"

namespace gauntlet::compile {

// Whether these tokens follow one another in any C or C++ file.
bool any_c_code_has(const source::Sources& sources, std::initializer_list<std::string_view> texts);

// Whether there is a global such as `int read;`. If the program were linked statically, the C
// library would call that variable in place of its own function.
bool has_global_named_like_libc(const source::Sources& sources);

// Whether the sources use what only C++ has: its standard headers, or a namespace.
bool looks_like_cpp(const source::Sources& sources);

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
