// two-queens, by listing the placements of one colour once and comparing every pair: right, and
// fast enough up to n = 11.
#include <cstdio>
#include <vector>

namespace {

// The queen of each row, as a set of columns with one member.
using Placement = std::vector<unsigned>;

struct Lister {
  std::vector<unsigned> open;
  Placement queens;
  std::vector<Placement> found;

  void list(unsigned straight, unsigned leftward, unsigned rightward) {
    if (queens.size() == open.size()) {
      found.push_back(queens);
      return;
    }
    unsigned free = open[queens.size()] & ~(straight | leftward | rightward);
    while (free != 0) {
      const unsigned queen = free & -free;
      free -= queen;
      queens.push_back(queen);
      list(straight | queen, (leftward | queen) / 2, (rightward | queen) * 2);
      queens.pop_back();
    }
  }
};

bool apart(const Placement& black, const Placement& white) {
  for (std::size_t row = 0; row < black.size(); ++row) {
    if (black[row] == white[row]) {
      return false;
    }
  }
  return true;
}

}  // namespace

int main() {
  unsigned size = 0;
  if (std::scanf("%u", &size) != 1) {
    return 1;
  }
  Lister lister;
  lister.open.resize(size);
  unsigned square = 0;
  for (unsigned index = 0; index < size * size && std::scanf("%u", &square) == 1; ++index) {
    lister.open[index / size] |= square << (index % size);
  }
  lister.list(0, 0, 0);

  long long ways = 0;
  for (std::size_t first = 0; first < lister.found.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      ways += apart(lister.found[first], lister.found[second]) ? 2 : 0;
    }
  }
  std::printf("%lld\n", ways);
}
