// rooks, by dynamic programming over sets of columns with 32-bit counts: right up to n = 11.
#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

using Counts = std::vector<std::uint32_t>;

// The counts for each set of columns once the next row of the input is added.
Counts with_next_row(const Counts& above, int size) {
  Counts ways = above;
  for (unsigned column = 1; column < 1U << size; column *= 2) {
    char square = 0;
    if (std::scanf(" %c", &square) != 1 || square != '#') {
      continue;
    }
    for (unsigned used = column; used < ways.size(); used = (used + 1) | column) {
      ways[used] += above[used - column];
    }
  }
  return ways;
}

}  // namespace

int main() {
  int size = 0;
  int pieces = 0;
  while (std::scanf("%d %d", &size, &pieces) == 2 && size != -1) {
    Counts ways(1U << size);
    ways[0] = 1;
    for (int row = 0; row < size; ++row) {
      ways = with_next_row(ways, size);
    }
    std::uint32_t total = 0;
    for (unsigned used = 0; used < ways.size(); ++used) {
      total += std::popcount(used) == pieces ? ways[used] : 0;
    }
    std::printf("%u\n", total);
  }
}
