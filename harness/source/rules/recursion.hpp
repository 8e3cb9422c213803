// Looks for functions that call themselves, directly or through others.
#pragma once

#include <vector>

#include "source/rules/usage.hpp"

namespace gauntlet::source {

// The calls of one cycle, in their order, that a function marked in `starts` is on or leads to.
// It is empty if there is none.
std::vector<Call> find_recursion(const Usage& usage, const std::vector<bool>& starts,
                                 bool only_certain_calls);

}  // namespace gauntlet::source
