// Gives the bounds of a description their values, and finds ranges that they or a call leave empty.
#pragma once

#include <string>

#include "description/call.hpp"

namespace gauntlet::description {

// Both throw an InputError.
BoundValues bind_bounds(const Syntax& syntax, const Bounds& bounds);
void refuse_empty_ranges(const Syntax& syntax, const Call& call);

// Reads "5", "1e9" or "-1.5..max_x" as a range in units of the last of `places` digits after the
// point. Nothing if the text is no such range.
std::optional<Range> constant_range(const std::string& text, const Bounds& bounds, int places = 0);

}  // namespace gauntlet::description
