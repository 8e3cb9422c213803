// Writes one input of `two-queens`. A random board nearly always gives 0 unless it is almost open,
// so placements can be planted on any family.
//
//   family  a family of the kit, `planted` (uniform, with pairs=1) or `mixed` (default)
//   n       the size; 1..max_n by default
//   pairs   how many random ways to place both colours are opened up; 0 by default
#include <array>
#include <gauntlet/board_families.hpp>
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

constexpr int smallest_solvable_size = 4;
constexpr std::array<std::string_view, 6> mixed_families = {"planted",   "planted",   "planted",
                                                            "near-full", "near-full", "uniform"};

bool attacked(const std::vector<int>& columns, int column) {
  auto distance = static_cast<int>(columns.size());
  for (const int other : columns) {
    if (other == column || other == column - distance || other == column + distance) {
      return true;
    }
    --distance;
  }
  return false;
}

// Completes `columns` to a random placement of one colour on the open squares of `free`.
bool complete(std::vector<int>& columns, const Board& free, Random& random) {
  const auto row = static_cast<int>(columns.size());
  if (row == free.size()) {
    return true;
  }
  for (const int column : random.permutation(free.size())) {
    if (free.open(row, column) && !attacked(columns, column)) {
      columns.push_back(column);
      if (complete(columns, free, random)) {
        return true;
      }
      columns.pop_back();
    }
  }
  return false;
}

// Places one colour on `free` and blocks its squares there.
bool place_colour(Board& free, Random& random) {
  std::vector<int> columns;
  const bool placed = complete(columns, free, random);
  int row = 0;
  for (const int column : columns) {
    free.set(row++, column, false);
  }
  return placed;
}

Board with_planted_pair(const Board& board, Random& random) {
  while (true) {
    Board free(board.size(), true);
    place_colour(free, random);
    if (place_colour(free, random)) {
      return Board::where(board.size(), [&](int row, int column) {
        return board.open(row, column) || !free.open(row, column);
      });
    }
  }
}

std::string generate(const Arguments& arguments, Random& random) {
  const auto size =
      static_cast<int>(random.in(arguments.range("n", {1, arguments.integer("max_n")})));
  std::string_view family = arguments.text("family", "mixed");
  if (family == "mixed") {
    family = random.pick(mixed_families);
  }
  const bool planted = family == "planted";
  Board board = family_board(planted ? "uniform" : family, size, arguments, random);
  const std::int64_t pairs = random.in(arguments.range("pairs", planted ? Range{1, 1} : Range{}));
  for (std::int64_t pair = 0; pair < pairs && size >= smallest_solvable_size; ++pair) {
    board = with_planted_pair(board, random);
  }
  return two_queens::write(board);
}

}  // namespace

int main(int argc, char** argv) { return run_generator(argc, argv, generate); }
