// An input taken apart with no knowledge of its format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::explain {

// The tokens of a line or, where it is one word such as "#..#" or "0110", the word's characters.
struct InputLine {
  std::vector<std::string> cells;
  bool word = false;
};

using InputLines = std::vector<InputLine>;

InputLines layout_of(std::string_view input);
// With single spaces, and LF after each line.
std::string text_of(const InputLines& layout);

}  // namespace gauntlet::explain
