// two-queens, by plain backtracking: for each placement of black, search for all those of white.
#include <array>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int largest_size = 13;
constexpr int black = 0;
constexpr int white = 1;

struct Search {
  int size = 0;
  std::array<std::array<int, largest_size>, largest_size> open{};
  std::array<std::array<int, largest_size>, 2> column_of{};

  [[nodiscard]] bool safe(int colour, int row, int column) const {
    for (int above = 0; above < row; ++above) {
      const int other = column_of[colour][above];
      if (other == column || std::abs(other - column) == row - above) {
        return false;
      }
    }
    return true;
  }

  long long count(int colour, int row) {
    if (row == size) {
      return colour == black ? count(white, 0) : 1;
    }
    long long ways = 0;
    for (int column = 0; column < size; ++column) {
      if (open[row][column] == 1 && safe(colour, row, column)) {
        column_of[colour][row] = column;
        open[row][column] = 0;
        ways += count(colour, row + 1);
        open[row][column] = 1;
      }
    }
    return ways;
  }
};

int read_number() {
  int number = 0;
  return std::scanf("%d", &number) == 1 ? number : 0;
}

}  // namespace

int main() {
  Search search;
  search.size = read_number();
  for (int row = 0; row < search.size; ++row) {
    for (int column = 0; column < search.size; ++column) {
      search.open[row][column] = read_number();
    }
  }
  std::printf("%lld\n", search.count(black, 0));
}
