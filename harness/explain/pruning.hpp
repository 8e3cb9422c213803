// Takes the pruning out of a search. Pruning does no harm to a right program, but it changes what a
// wrong one prints, and so hides a known mistake.
#pragma once

#include <string>
#include <vector>

#include "source/language.hpp"

namespace gauntlet::explain {

// Each is the text without one test that looks like "too little room is left": a loop that ends
// early, as with `row + left <= n`, or a guard such as `if (n - row < left) return`.
std::vector<std::string> without_pruning(const std::string& text, source::Family family);

}  // namespace gauntlet::explain
