// Lists the inputs of `two-queens` that are one step smaller: an open board of a smaller size, a
// row and a column cut out, or one more square blocked.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

std::vector<std::string> shrink(Reader& input, const Arguments& /*bounds*/) {
  const Board board = two_queens::read(input);
  std::vector<std::string> candidates;
  const auto add = [&](const Board& smaller) { offer(candidates, two_queens::write(smaller)); };
  // A cut shifts the diagonals and so destroys most placements; an open board keeps them all.
  for (int size = 1; size < board.size(); ++size) {
    add(Board(size, true));
  }
  for_each_cut(board, add);
  for_each_blocking(board, add);
  return candidates;
}

}  // namespace

int main(int argc, char** argv) { return run_shrinker(argc, argv, shrink); }
