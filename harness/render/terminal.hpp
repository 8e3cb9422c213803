#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Whether to colour what is written to this descriptor: a terminal, and no NO_COLOR.
bool wants_colour(int descriptor);

// A compact table of the results, and the first failure of each that failed.
std::string to_terminal(const Report& report, bool colour);

}  // namespace gauntlet::render
