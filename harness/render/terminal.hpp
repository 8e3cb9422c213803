// Renders a report for a terminal.
#pragma once

#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Says whether the descriptor is a terminal that takes colours, and NO_COLOR is not set.
bool wants_colour(int descriptor);

// Shows a table of the results, and the first failure of each result that failed.
std::string to_terminal(const Report& report, bool colour);

}  // namespace gauntlet::render
