// Kinds of board that bring out different mistakes.
#pragma once

#include <cstdint>
#include <gauntlet/arguments.hpp>
#include <gauntlet/board.hpp>
#include <gauntlet/random.hpp>
#include <string_view>
#include <vector>

namespace gauntlet::kit {

// Each square is open with a chance of `density` percent.
inline Board uniform_board(int size, std::int64_t density, Random& random) {
  return Board::where(size, [&](int, int) { return random.chance(density); });
}

// Open within `width` squares of the main diagonal.
inline Board banded_board(int size, std::int64_t width) {
  return Board::where(
      size, [&](int row, int column) { return row - column <= width && column - row <= width; });
}

// Open but for `width` cyclic diagonals, from the main one rightwards.
inline Board off_diagonal_board(int size, std::int64_t width) {
  return Board::where(size,
                      [&](int row, int column) { return (column - row + size) % size >= width; });
}

// Open on one side of a long diagonal and on it, in one of the four orientations.
inline Board triangular_board(int size, Random& random) {
  Board board = Board::where(size, [](int row, int column) { return column <= row; });
  for (int turns = random.below(4); turns > 0; --turns) {
    board = board.turned();
  }
  return board;
}

// Open square blocks of random sizes along the main diagonal; at least two where they fit.
inline Board blocks_board(int size, Random& random) {
  Board board(size, false);
  for (int start = 0; start < size;) {
    const int last = start == 0 && size > 1 ? size - 1 : size;
    const auto stop = static_cast<int>(random.between(start + 1, last));
    for (int row = start; row < stop; ++row) {
      for (int column = start; column < stop; ++column) {
        board.set(row, column, true);
      }
    }
    start = stop;
  }
  return board;
}

// Open in one row and one column: no line is blank, yet only two rooks fit.
inline Board cross_board(int size, Random& random) {
  const int open_row = random.below(size);
  const int open_column = random.below(size);
  return Board::where(
      size, [&](int row, int column) { return row == open_row || column == open_column; });
}

// Open but for `rows` whole rows and `columns` whole columns.
inline Board blocked_lines_board(int size, std::int64_t rows, std::int64_t columns,
                                 Random& random) {
  const std::vector<int> row_ranks = random.permutation(size);
  const std::vector<int> column_ranks = random.permutation(size);
  return Board::where(size, [&](int row, int column) {
    return row_ranks[static_cast<std::size_t>(row)] >= rows &&
           column_ranks[static_cast<std::size_t>(column)] >= columns;
  });
}

// Open but for exactly `holes` squares, and without symmetry wherever the size allows it.
inline Board near_full_board(int size, std::int64_t holes, Random& random) {
  constexpr int attempts = 100;
  for (int attempt = 1;; ++attempt) {
    const std::vector<int> ranks = random.permutation(size * size);
    auto rank = ranks.begin();
    Board board = Board::where(size, [&](int, int) { return *rank++ >= holes; });
    if (!board.symmetric() || attempt == attempts) {
      return board;
    }
  }
}

// A board of the named family. Its settings are ranges in `arguments`: density, width, rows,
// columns and holes.
inline Board family_board(std::string_view family, int size, const Arguments& arguments,
                          Random& random) {
  const auto setting = [&](std::string_view name, Range fallback) {
    return random.in(arguments.range(name, fallback));
  };
  if (family == "full" || family == "empty") {
    return {size, family == "full"};
  }
  if (family == "uniform") {
    return uniform_board(size, setting("density", {30, 90}), random);
  }
  if (family == "banded") {
    return banded_board(size, setting("width", {0, size / 2}));
  }
  if (family == "off-diagonal") {
    return off_diagonal_board(size, setting("width", {1, 2}));
  }
  if (family == "triangular") {
    return triangular_board(size, random);
  }
  if (family == "blocks") {
    return blocks_board(size, random);
  }
  if (family == "cross") {
    return cross_board(size, random);
  }
  if (family == "blocked-lines") {
    const std::int64_t rows = setting("rows", {0, size / 2});
    const std::int64_t columns = setting("columns", {rows == 0 ? 1 : 0, (size + 1) / 2});
    return blocked_lines_board(size, rows, columns, random);
  }
  if (family == "near-full") {
    return near_full_board(size, setting("holes", {1, size}), random);
  }
  Arguments::refuse(family,
                    "is no board family; there are full, empty, uniform, banded, off-diagonal, "
                    "triangular, blocks, cross, blocked-lines and near-full");
}

}  // namespace gauntlet::kit
