// The comparisons proper. Both sides start at the start of a line, which counts as line 1.
#pragma once

#include <optional>
#include <string>

#include "judge/compare/cursor.hpp"
#include "judge/compare/rereadable.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

struct Finding {
  Difference difference;
  std::int64_t column = 1;
  std::string what;  // the message without its place
};

std::optional<Finding> compare_in_order(Cursor& output, Cursor& answer, const Comparison& rules);
// The answer starts at `answer_start`.
std::optional<Finding> compare_unordered(Cursor& output, const Rereadable& answer,
                                         std::uint64_t answer_start, const Comparison& rules);

}  // namespace gauntlet::judge
