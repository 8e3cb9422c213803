// two-queens, by testing all n! permutations of the columns and then all pairs of the good ones.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

using Row = std::vector<int>;

bool allowed(const Row& columns, const std::vector<Row>& board) {
  const auto size = static_cast<int>(board.size());
  for (int row = 0; row < size; ++row) {
    if (board[row][columns[row]] == 0) {
      return false;
    }
    for (int above = 0; above < row; ++above) {
      if (std::abs(columns[row] - columns[above]) == row - above) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

int main() {
  std::size_t size = 0;
  std::cin >> size;
  std::vector<Row> board(size, Row(size));
  for (Row& row : board) {
    for (int& square : row) {
      std::cin >> square;
    }
  }

  std::vector<Row> placements;
  Row columns(size);
  std::iota(columns.begin(), columns.end(), 0);
  do {
    if (allowed(columns, board)) {
      placements.push_back(columns);
    }
  } while (std::next_permutation(columns.begin(), columns.end()));

  long long ways = 0;
  for (const Row& black : placements) {
    for (const Row& white : placements) {
      ways += std::equal(black.begin(), black.end(), white.begin(), std::not_equal_to()) ? 1 : 0;
    }
  }
  std::cout << ways << '\n';
}
