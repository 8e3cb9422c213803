// Draws the boards, trees and small graphs of an input as text.
#pragma once

#include <string>

#include "description/reader.hpp"

namespace gauntlet::description {

// Empty lines part the drawings, and the first line of each is its caption. A board has a caption
// such as "grid[2][3]", and then its rows. A graph has a line such as "1 -- 2" or "1 -> 2: 7" for
// each edge, and "3 --" for a vertex without one. render/pages/picture_view.cpp reads this.
std::string draw_entries(const Syntax& syntax, const Round& entries);

}  // namespace gauntlet::description
