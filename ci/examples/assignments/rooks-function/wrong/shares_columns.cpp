#include <algorithm>

#include "rooks.hpp"

// It puts at most one rook in each row, but forgets the columns.
long count_placements(const std::vector<std::string>& board, int rooks) {
  std::vector<long> ways(rooks + 1);
  ways[0] = 1;
  for (const std::string& row : board) {
    for (int placed = rooks; placed > 0; --placed) {
      ways[placed] += ways[placed - 1] * std::count(row.begin(), row.end(), '#');
    }
  }
  return ways[rooks];
}
