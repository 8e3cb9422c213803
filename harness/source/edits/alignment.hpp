// Lines two sequences up by their longest common subsequence.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace gauntlet::source {

using Pieces = std::vector<std::string_view>;

// Words, numbers, and each other character by itself. There are at most `most` of them.
Pieces pieces_of(std::string_view text, std::size_t most);

// For each piece of `from`, the index of its equal in `to`, or SIZE_MAX. It takes time and memory
// in proportion to the product of their lengths.
std::vector<std::size_t> align(const Pieces& from, const Pieces& to);
// The share of the pieces that line up, from 0 to 1.
double likeness(const Pieces& one, const Pieces& other);

}  // namespace gauntlet::source
