// Compares all programs for one problem. What it finds is evidence for the teacher to read, and
// never decides anything.
#pragma once

#include <cstddef>
#include <vector>

#include "model/class_record.hpp"
#include "similarity/passages.hpp"
#include "similarity/plain_code.hpp"
#include "similarity/works.hpp"
#include "similarity/wrong_outputs.hpp"

namespace gauntlet::similarity {

// The similarity from which a pair is worth reading.
inline constexpr double kClose = 0.5;

// Both are indexes of works, and `one` is the lower.
struct Pair {
  std::size_t one = 0;
  std::size_t other = 0;
  double similarity = 0;
};

struct ClosePair {
  Pair pair;
  std::vector<Passage> passages;
  std::vector<SharedOutput> outputs;
};

struct Findings {
  std::vector<Work> works;
  std::vector<Pair> nearest;  // each work's nearest ten and their ties, most alike first
  // The pairs that are worth reading. One that follows from closer pairs is left out, so twenty
  // copies of one program make nineteen pairs.
  std::vector<ClosePair> close;
  std::size_t more_close = 0;             // those past the limit
  std::vector<std::size_t> only_starter;  // the works that hold nothing but the teacher's code
  Spread spread = Spread::varied;
  std::size_t compared = 0;  // the works of this class that have code of their own
  double usual_nearest = 0;  // the median of their similarities to their nearest work
  double typical_pair = 0;   // the median over their pairs, which copies seldom move
};

// The works of earlier classes must come last. They are not compared with each other.
Findings compare_works(std::vector<Work> works, const std::vector<CodeFile>& starter,
                       Unused unused);

}  // namespace gauntlet::similarity
