// A square board of open and blocked squares.
#pragma once

#include <cstddef>
#include <string>

namespace gauntlet::kit {

// Rows and columns count from 0.
class Board {
 public:
  Board(int size, bool open)
      : size_(size),
        squares_(static_cast<std::size_t>(size) * static_cast<std::size_t>(size),
                 open ? '#' : '.') {}

  // The board on which is_open(row, column) holds; it is asked row by row, left to right.
  template <typename IsOpen>
  static Board where(int size, IsOpen is_open) {
    Board board(size, false);
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        board.set(row, column, is_open(row, column));
      }
    }
    return board;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool open(int row, int column) const { return squares_[at(row, column)] == '#'; }
  void set(int row, int column, bool open) { squares_[at(row, column)] = open ? '#' : '.'; }

  [[nodiscard]] int open_in_row(int row) const {
    int count = 0;
    for (int column = 0; column < size_; ++column) {
      count += open(row, column) ? 1 : 0;
    }
    return count;
  }

  [[nodiscard]] Board transposed() const {
    return where(size_, [&](int down, int across) { return open(across, down); });
  }

  // Left and right swapped.
  [[nodiscard]] Board mirrored() const {
    return where(size_, [&](int row, int column) { return open(row, size_ - 1 - column); });
  }

  // A quarter turn clockwise.
  [[nodiscard]] Board turned() const { return transposed().mirrored(); }

  // Whether some turn or reflection leaves the board as it is.
  [[nodiscard]] bool symmetric() const {
    Board image = *this;
    for (int turns = 0; turns < 4; ++turns) {
      if ((turns > 0 && image == *this) || image.mirrored() == *this) {
        return true;
      }
      image = image.turned();
    }
    return false;
  }

  // The board that is left when one row and one column are cut out.
  [[nodiscard]] Board without(int cut_row, int cut_column) const {
    return where(size_ - 1, [&](int row, int column) {
      return open(row < cut_row ? row : row + 1, column < cut_column ? column : column + 1);
    });
  }

  // One line per row, with `#` for an open square and `.` for a blocked one.
  [[nodiscard]] std::string text() const { return text('#', '.', ""); }

  [[nodiscard]] std::string text(char open_square, char blocked_square, const char* gap) const {
    std::string rows;
    for (int row = 0; row < size_; ++row) {
      for (int column = 0; column < size_; ++column) {
        rows += open(row, column) ? open_square : blocked_square;
        rows += column + 1 < size_ ? gap : "\n";
      }
    }
    return rows;
  }

  bool operator==(const Board&) const = default;

 private:
  [[nodiscard]] std::size_t at(int row, int column) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(size_) +
           static_cast<std::size_t>(column);
  }

  int size_;
  std::string squares_;
};

// For shrinkers: calls visit(smaller) for each way to cut out one row and one column.
template <typename Visit>
void for_each_cut(const Board& board, Visit visit) {
  for (int row = 0; row < board.size() && board.size() > 1; ++row) {
    for (int column = 0; column < board.size(); ++column) {
      visit(board.without(row, column));
    }
  }
}

// For shrinkers: calls visit(smaller) for each way to block one open square.
template <typename Visit>
void for_each_blocking(Board board, Visit visit) {
  for (int row = 0; row < board.size(); ++row) {
    for (int column = 0; column < board.size(); ++column) {
      if (board.open(row, column)) {
        board.set(row, column, false);
        visit(board);
        board.set(row, column, true);
      }
    }
  }
}

}  // namespace gauntlet::kit
