#pragma once

#include <string_view>

#include "model/case.hpp"

namespace gauntlet::judge {

// Whether both tokens are decimal numbers, and near enough. "inf", "nan" and "0x1" are just words.
bool within_tolerance(std::string_view expected, std::string_view actual, const Comparison& rules);

}  // namespace gauntlet::judge
