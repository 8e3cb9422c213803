// rooks, by trying all n! ways to give each row a column of its own.
//
// If m of a permutation's squares are open, it holds C(m, k) placements. Each placement is part of
// (n - k)! permutations, one for each way to pair the rows and columns that it leaves free.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

long long choose(long long from, long long count) {
  long long result = 1;
  for (long long taken = 0; taken < count; ++taken) {
    result = result * (from - taken) / (taken + 1);
  }
  return result;
}

long long count_placements(const std::vector<std::string>& board, long long pieces) {
  std::vector<std::size_t> columns(board.size());
  std::iota(columns.begin(), columns.end(), 0);
  long long total = 0;
  do {
    long long open = 0;
    for (std::size_t row = 0; row < board.size(); ++row) {
      open += board[row][columns[row]] == '#' ? 1 : 0;
    }
    total += choose(open, pieces);
  } while (std::next_permutation(columns.begin(), columns.end()));
  for (long long free = static_cast<long long>(board.size()) - pieces; free > 1; --free) {
    total /= free;
  }
  return total;
}

}  // namespace

int main() {
  long long size = 0;
  long long pieces = 0;
  while (std::cin >> size >> pieces && size != -1) {
    std::vector<std::string> board(static_cast<std::size_t>(size));
    for (std::string& row : board) {
      std::cin >> row;
    }
    std::cout << count_placements(board, pieces) << '\n';
  }
}
