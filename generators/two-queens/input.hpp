// The input of `two-queens`, read and written in one place.
#pragma once

#include <gauntlet/board.hpp>
#include <gauntlet/reader.hpp>
#include <string>

namespace two_queens {

using gauntlet::kit::Board;

inline constexpr int largest_size = 13;

inline Board read(gauntlet::kit::Reader& input, std::int64_t max_n = largest_size) {
  const auto size = static_cast<int>(input.integer("n", {1, max_n}));
  input.newline();
  return Board::where(size, [&](int, int column) {
    const bool open = input.integer("a square", {0, 1}) == 1;
    if (column + 1 < size) {
      input.space();
    } else {
      input.newline();
    }
    return open;
  });
}

inline std::string write(const Board& board) {
  return std::to_string(board.size()).append("\n").append(board.text('1', '0', " "));
}

}  // namespace two_queens
