// all-queens, by plain backtracking: a square is safe if no queen in an earlier row attacks it.
#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int largest_size = 14;

struct Search {
  int size = 0;
  std::array<int, largest_size> column_of{};

  [[nodiscard]] bool safe(int row, int column) const {
    for (int above = 0; above < row; ++above) {
      if (column_of[above] == column || std::abs(column_of[above] - column) == row - above) {
        return false;
      }
    }
    return true;
  }

  void print() const {
    for (int row = 0; row < size; ++row) {
      std::printf("%d ", column_of[row]);
    }
    std::printf("\n");
  }

  void place(int row) {
    if (row == size) {
      print();
      return;
    }
    for (int column = 1; column <= size; ++column) {
      if (safe(row, column)) {
        column_of[row] = column;
        place(row + 1);
      }
    }
  }
};

}  // namespace

int main() {
  int count = 0;
  if (std::scanf("%d", &count) != 1) {
    return 1;
  }
  Search search;
  for (; count > 0 && std::scanf("%d", &search.size) == 1; --count) {
    search.place(0);
  }
}
