// Habits from Dev-C++ and Visual Studio that compile here, but then do something else.
#pragma once

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// Linked statically, the library would call such a variable, `int read;`, as its own function.
bool has_global_named_like_libc(const source::Sources& sources);

// Whether the sources use what only C++ has: its standard headers, or a namespace.
bool looks_like_cpp(const source::Sources& sources);

// Deals with `void main`, `main` without a type, and its `return` without a value.
void tolerate_c_mains(Draft& draft);

// At a Windows console, fflush(stdin) and rewind(stdin) discard the rest of the line that was
// typed.
void tolerate_input_flushes(Draft& draft);

// Deals with %I64d and, unless the problem wants files used, with freopen of
// standard input or output.
void tolerate_c_habits(Draft& draft, bool uses_files);

}  // namespace gauntlet::compile
