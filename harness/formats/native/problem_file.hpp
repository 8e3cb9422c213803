// gauntlet.yaml, as docs/reference/problem-file.md describes it.
#pragma once

#include <string_view>

#include "model/problem.hpp"

namespace gauntlet::formats {

inline constexpr const char* kNativeFormat = "gauntlet";  // its name in the table of formats
inline constexpr const char* kProblemFile = "gauntlet.yaml";
inline constexpr const char* kProblemFormat = "gauntlet-problem/1";
inline constexpr std::size_t kLargestProblemFile = 16 * kMebibyte;

// `file` is absolute. It names the text in messages, and its folder is the problem's.
Problem parse_problem_file(std::string_view text, const fs::path& file);

// Fills in what a problem file may leave out because other keys imply it.
void complete_problem(Problem& problem);

}  // namespace gauntlet::formats
