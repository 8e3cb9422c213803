// The steps that a program takes whether it is built alone or with the teacher's files.
#pragma once

#include <string>
#include <vector>

#include "compile/options.hpp"
#include "compile/quirks/tolerance.hpp"
#include "source/recognise.hpp"

namespace gauntlet::compile {

Build language_refusal(const std::string& language, const BuildOptions& options);

// The other of C and C++, if the code may be in that language and not in the one of its extension.
// Dev-C++ saves C as .cpp, Turbo C saves it as .C, and Visual Studio users call C++ .c.
const source::Language* other_c_language(const source::Sources& sources,
                                         const source::Recognised& found,
                                         const BuildOptions& options,
                                         const std::vector<source::Language>& languages);

Tolerance tolerance_of(const BuildOptions& options);
// The flags that the options ask for, besides those of a rule.
std::vector<std::string> extra_flags_of(const BuildOptions& options,
                                        const source::Language& language);

// Compiles without a Makefile. A C++ program's .c files often hold C++, so they are compiled as C
// only if C++ fails.
Build compile_directly(const CompileStep& step, const Compilation& job, const Tolerance& tolerance);

}  // namespace gauntlet::compile
