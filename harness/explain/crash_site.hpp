// Finds the source line at which a C or C++ program crashes.
#pragma once

#include <string>

#include "explain/suspect.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

// Compiles the sources again with sanitizers and runs them on the failure's input. The sentence
// names the line and the kind of error, and nothing of the input. It is empty if they find nothing.
std::string locate_crash(Trials& trials, const Suspect& suspect, const Trial& failure);

// The same sentence from what the sanitizers printed.
std::string describe_sanitizer_report(const std::string& report, const source::Sources& sources);

}  // namespace gauntlet::explain
