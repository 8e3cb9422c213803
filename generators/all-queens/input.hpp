// The input of `all-queens`, read and written in one place.
#pragma once

#include <gauntlet/reader.hpp>
#include <string>
#include <vector>

namespace all_queens {

inline constexpr int smallest_size = 4;
inline constexpr int largest_size = 14;

// At most one size of an input is larger than this, which bounds the work in one file.
inline constexpr int largest_light_size = 10;

inline std::vector<int> read(gauntlet::kit::Reader& input, std::int64_t max_t = INT32_MAX,
                             std::int64_t max_n = largest_size) {
  std::vector<int> sizes;
  std::int64_t left = input.integer("T", {1, max_t});
  input.newline();
  for (; left > 0; --left) {
    sizes.push_back(static_cast<int>(input.integer("N", {smallest_size, max_n})));
    input.newline();
  }
  return sizes;
}

inline std::string write(const std::vector<int>& sizes) {
  std::string text = std::to_string(sizes.size()).append("\n");
  for (const int size : sizes) {
    text.append(std::to_string(size)).append("\n");
  }
  return text;
}

}  // namespace all_queens
