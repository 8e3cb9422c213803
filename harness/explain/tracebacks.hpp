// Finds the line and the exception in what a Java or Python program prints when it crashes.
#pragma once

#include <string>

#include "source/language.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

// A sentence that names the innermost line of the student's own files. It is empty if the stack
// holds none.
//
// The run may be of a hidden case, and a program can print whatever it likes. So the sentence holds
// only fixed words and text from `own`, and never the exception's message.
std::string describe_traceback(const std::string& printed, source::Family family,
                               const source::Sources& own);

}  // namespace gauntlet::explain
