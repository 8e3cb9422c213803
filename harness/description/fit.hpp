// Writes recorded entries as an input again, after the shrinker has changed some.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "description/reader.hpp"

namespace gauntlet::description {

// Which part goes where a size is lowered by Entry::cut. Places count from 0.
struct Cut {
  std::int64_t place = 0;   // the first value, round, row or vertex
  std::int64_t column = 0;  // the first column
  bool renumbers = true;    // values up to that size are places, and move with them
  bool contracts = true;    // a vertex merges into a neighbour, or else its edges go with it
};

// Makes all that depends on a changed value fit it: counts, sides, vertices and ranges. Other rules
// may still be broken. Nothing if the entries cannot be made to fit.
std::optional<std::string> fit_input(const Syntax& syntax, const BoundValues& bounds,
                                     Round& entries, const Cut& cut);

// Replaces the numbers by `first`, the one after it and so on, and keeps their order.
void close_gaps(std::vector<std::int64_t>& numbers, std::int64_t first);
// The characters of a word or a board.
std::string letters_of(const Item& item, const Entry& entry);

}  // namespace gauntlet::description
