// Looks for functions that call themselves, directly or through others.
#pragma once

#include <vector>

#include "source/rules/nested_code.hpp"
#include "source/rules/usage.hpp"

namespace gauntlet::source {

// Whether the value before the method at this token is named like a part of a tree or a list. Where
// its type is unknown, only this tells `left.size()`, which recurses, from `items.size()`.
bool is_called_on_a_link(const NestedCode& code, std::size_t method);

// The calls of one cycle, in their order, that a function marked in `starts` is on or leads to.
// It is empty if there is none.
std::vector<Call> find_recursion(const Usage& usage, const std::vector<bool>& starts,
                                 bool only_certain_calls);

}  // namespace gauntlet::source
