// The cases that follow from a group's `memcheck`, `forbid`, `require` or `command`.
#pragma once

#include "model/problem.hpp"
#include "support/yaml/setting.hpp"

namespace gauntlet::formats {

// `map` and `rules` are those of the group, and `problem` holds the groups before it.
void derive_cases(const Setting& map, const Case& rules, const Problem& problem, Group& group);

}  // namespace gauntlet::formats
