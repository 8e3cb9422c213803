#include "starter/rooks.hpp"

// ways[taken] counts the placements in the rows so far that fill just the columns in `taken`.
long count_placements(const std::vector<std::string>& board, int rooks) {
  std::vector<long> ways(std::size_t{1} << board.size());
  ways[0] = 1;
  for (const std::string& row : board) {
    for (std::size_t taken = ways.size() - 1; taken > 0; --taken) {
      for (std::size_t column = 0; column < row.size(); ++column) {
        const std::size_t bit = std::size_t{1} << column;
        if (row[column] == '#' && (taken & bit) != 0) ways[taken] += ways[taken - bit];
      }
    }
  }
  long total = 0;
  for (std::size_t taken = 0; taken < ways.size(); ++taken) {
    if (__builtin_popcountl(taken) == rooks) total += ways[taken];
  }
  return total;
}
