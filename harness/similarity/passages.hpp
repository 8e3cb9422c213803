// Finds the passages that two programs share, to show them to the teacher.
#pragma once

#include <cstddef>
#include <vector>

#include "similarity/feature_index.hpp"

namespace gauntlet::similarity {

struct Lines {
  std::size_t file = 0;
  int first = 0;
  int last = 0;

  auto operator<=>(const Lines&) const = default;
};

struct Passage {
  Lines one;
  Lines other;
  std::size_t others_with_it = 0;  // how many more programs have it, at most
};

// Runs of equal shapes, in the order of the first program. Longer runs are found first, no symbol
// is in two of them, and what the starter has is in none. A short run that most of the class has is
// left out.
std::vector<Passage> shared_passages(const PlainCode& one, const PlainCode& other,
                                     const PlainCode& starter, const FeatureIndex& index);

}  // namespace gauntlet::similarity
