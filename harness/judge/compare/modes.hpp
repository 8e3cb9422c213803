// The comparison modes. Both sides must stand at the start of a line, which counts as line 1.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/compare/compare.hpp"
#include "judge/compare/cursor.hpp"
#include "judge/compare/rereadable.hpp"
#include "model/case.hpp"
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

// These two let a program print prompts, so they need the whole of both texts.
std::optional<Finding> compare_ending(std::string_view output, std::string_view answer,
                                      const Comparison& rules);
std::optional<Finding> compare_numbers(std::string_view output, std::string_view answer,
                                       const Comparison& rules);
// The look of the answer picks the rule, as in Moodle VPL.
std::optional<Mismatch> compare_as_vpl(std::string output, std::string_view answer);
// A finding at these offsets. An offset at the end of its text means that the side has ended.
Finding finding_at(std::string_view output, std::size_t in_output, std::string_view answer,
                   std::size_t in_answer, std::string what);

// Whether both tokens are decimal numbers, and near enough. "inf", "nan" and "0x1" are just words.
bool within_tolerance(std::string_view expected, std::string_view actual, const Comparison& rules);

}  // namespace gauntlet::judge
