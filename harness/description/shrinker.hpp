// Makes an input smaller by its description.
#pragma once

#include <string>

#include "description/description.hpp"
#include "description/state.hpp"

namespace gauntlet::description {

// See Description::shrink.
std::string shrink_input(const Syntax& syntax, const Bounds& bounds, const std::string& input,
                         const TryInput& attempt);

}  // namespace gauntlet::description
