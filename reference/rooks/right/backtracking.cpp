// rooks, by plain backtracking: each row either stays empty or takes a piece in a free column.
#include <array>
#include <cstdio>

namespace {

constexpr int largest_size = 18;

struct Search {
  int size = 0;
  std::array<std::array<char, largest_size>, largest_size> board{};
  std::array<bool, largest_size> column_used{};

  long long count(int row, int pieces_left) {
    if (pieces_left == 0) {
      return 1;
    }
    if (row == size) {
      return 0;
    }
    long long ways = count(row + 1, pieces_left);
    for (int column = 0; column < size; ++column) {
      if (board[row][column] == '#' && !column_used[column]) {
        column_used[column] = true;
        ways += count(row + 1, pieces_left - 1);
        column_used[column] = false;
      }
    }
    return ways;
  }
};

}  // namespace

int main() {
  Search search;
  int pieces = 0;
  while (std::scanf("%d %d", &search.size, &pieces) == 2 && search.size != -1) {
    for (int row = 0; row < search.size; ++row) {
      for (int column = 0; column < search.size; ++column) {
        if (std::scanf(" %c", &search.board[row][column]) != 1) {
          return 1;
        }
      }
    }
    std::printf("%lld\n", search.count(0, pieces));
  }
}
