// How far one spelling is from another.
#pragma once

#include <cstddef>
#include <string_view>

namespace gauntlet::inline support {

// The fewest bytes to add, drop or replace that turn one text into the other.
std::size_t edit_distance(std::string_view left, std::string_view right);

}  // namespace gauntlet::inline support
