// Says which of two inputs is the smaller, for the shrinker.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "description/reader.hpp"

namespace gauntlet::description {

using Entries = std::vector<Entry*>;

// All entries, in the order of the input.
Entries entries_of(Round& round);

inline Wide magnitude(Wide number) { return std::max(number, -number); }

// The smaller input has fewer values, or the first value that differs is nearer to 0.
struct Measure {
  std::size_t size = 0;
  std::vector<Wide> distances;  // from 0; a negative number is just behind its opposite

  bool operator<(const Measure& other) const {
    return size != other.size ? size < other.size : distances < other.distances;
  }
};

Measure measure_of(Round& round);

}  // namespace gauntlet::description
