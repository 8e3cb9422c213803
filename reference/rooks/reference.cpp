// rooks, by dynamic programming over sets of columns, in O(n^2 2^n) for each data set.
//
// Go down the board row by row. All that the rows below need to know about the pieces so far is
// which columns they use, so count the placements for each set of columns instead of listing them.
#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

// Bit c stands for column c.
using Columns = unsigned;

Columns read_row(int size) {
  Columns open = 0;
  for (int column = 0; column < size; ++column) {
    char square = 0;
    if (std::scanf(" %c", &square) == 1 && square == '#') {
      open |= 1U << column;
    }
  }
  return open;
}

// ways[used] counts the placements in the rows so far that occupy exactly the columns in `used`.
// What it holds already is the case that the new row stays empty. Larger sets go first, so that
// the smaller sets that they read do not yet include a piece in the new row.
void add_row(std::vector<std::int64_t>& ways, Columns open) {
  for (auto used = static_cast<Columns>(ways.size() - 1); used > 0; --used) {
    for (Columns choices = used & open; choices != 0; choices &= choices - 1) {
      const Columns lowest = choices & -choices;
      ways[used] += ways[used ^ lowest];
    }
  }
}

std::int64_t solve_data_set(int size, int pieces) {
  std::vector<std::int64_t> ways(1U << size);
  ways[0] = 1;
  for (int row = 0; row < size; ++row) {
    add_row(ways, read_row(size));
  }
  std::int64_t total = 0;
  for (Columns used = 0; used < ways.size(); ++used) {
    if (std::popcount(used) == pieces) {
      total += ways[used];
    }
  }
  return total;
}

}  // namespace

int main() {
  int size = 0;
  int pieces = 0;
  while (std::scanf("%d %d", &size, &pieces) == 2 && size != -1) {
    std::printf("%lld\n", static_cast<long long>(solve_data_set(size, pieces)));
  }
}
