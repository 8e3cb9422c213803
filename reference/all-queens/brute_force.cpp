// all-queens, by walking through the permutations of the columns in increasing order.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

// The first row whose queen shares a diagonal with one above it, or the number of rows.
int first_attacked_row(const std::vector<int>& columns) {
  const auto size = static_cast<int>(columns.size());
  for (int row = 0; row < size; ++row) {
    for (int above = 0; above < row; ++above) {
      if (std::abs(columns[row] - columns[above]) == row - above) {
        return row;
      }
    }
  }
  return size;
}

void print_placements(int size) {
  std::vector<int> columns(static_cast<std::size_t>(size));
  std::iota(columns.begin(), columns.end(), 1);
  do {
    const int attacked = first_attacked_row(columns);
    if (attacked < size) {
      // Skip to the last permutation that begins like this one.
      std::sort(columns.rbegin(), columns.rend() - attacked - 1);
      continue;
    }
    for (int row = 0; row < size; ++row) {
      std::cout << columns[row] << (row + 1 < size ? ' ' : '\n');
    }
  } while (std::next_permutation(columns.begin(), columns.end()));
}

}  // namespace

int main() {
  int count = 0;
  std::cin >> count;
  for (int size = 0; count > 0 && std::cin >> size; --count) {
    print_placements(size);
  }
}
