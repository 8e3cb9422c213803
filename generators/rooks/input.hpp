// The input of `rooks`, read and written in one place.
#pragma once

#include <gauntlet/board.hpp>
#include <gauntlet/reader.hpp>
#include <string>
#include <vector>

namespace rooks {

using gauntlet::kit::Board;

// Beyond this size a count no longer fits 63 bits.
inline constexpr int largest_size = 18;

struct DataSet {
  Board board;
  int pieces;
};

// How many rows and columns have no open square.
inline int blank_lines(const Board& board) {
  const Board transposed = board.transposed();
  int count = 0;
  for (int line = 0; line < board.size(); ++line) {
    count += board.open_in_row(line) == 0 ? 1 : 0;
    count += transposed.open_in_row(line) == 0 ? 1 : 0;
  }
  return count;
}

inline DataSet read_data_set(gauntlet::kit::Reader& input, std::int64_t max_n) {
  const auto size = static_cast<int>(input.integer("n or the closing `-1 -1`", {1, max_n}));
  input.space();
  const auto pieces = static_cast<int>(input.integer("k", {1, size}));
  input.newline();
  Board board(size, false);
  for (int row = 0; row < size; ++row) {
    int column = 0;
    for (const char square : input.word("a row", "#.", {size, size})) {
      board.set(row, column++, square == '#');
    }
    input.newline();
  }
  return {board, pieces};
}

inline std::vector<DataSet> read(gauntlet::kit::Reader& input, std::int64_t max_n = largest_size) {
  std::vector<DataSet> sets;
  while (!input.accept("-1 -1")) {
    sets.push_back(read_data_set(input, max_n));
  }
  input.newline();
  return sets;
}

inline std::string write(const std::vector<DataSet>& sets) {
  std::string text;
  for (const DataSet& set : sets) {
    text.append(std::to_string(set.board.size())).append(" ");
    text.append(std::to_string(set.pieces)).append("\n").append(set.board.text());
  }
  return text.append("-1 -1\n");
}

}  // namespace rooks
