// Writes one input of `rooks`.
//
//   family  a family of the kit, `planted` (uniform, with one placement sure) or `mixed` (default)
//   sets    how many data sets; 1 by default
//   n       their sizes; 1..max_n by default
//   order   of the sizes: random (default), rising, falling or repeated
//   k       the number of pieces, lowered to n where it is larger; 1..n by default
#include <array>
#include <gauntlet/board_families.hpp>
#include <gauntlet/program.hpp>
#include <gauntlet/sizes.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

// Some appear twice, so that most counts are above zero.
constexpr std::array<std::string_view, 12> mixed_families = {
    "uniform", "uniform", "planted",    "planted", "near-full", "near-full",
    "full",    "banded",  "triangular", "blocks",  "cross",     "blocked-lines"};

Board planted_board(int size, const Arguments& arguments, Random& random) {
  Board board = uniform_board(size, random.in(arguments.range("density", {0, 50})), random);
  int row = 0;
  for (const int column : random.permutation(size)) {
    board.set(row++, column, true);
  }
  return board;
}

Board without_blank_rows(Board board, Random& random) {
  for (int row = 0; row < board.size(); ++row) {
    if (board.open_in_row(row) == 0) {
      board.set(row, random.below(board.size()), true);
    }
  }
  return board;
}

Board make_board(int size, const Arguments& arguments, Random& random) {
  std::string_view family = arguments.text("family", "mixed");
  if (family == "mixed") {
    family = random.pick(mixed_families);
  }
  Board board = family == "planted" ? planted_board(size, arguments, random)
                                    : family_board(family, size, arguments, random);
  if (rooks::blank_lines(board) > arguments.integer("max_blank")) {
    board = without_blank_rows(board, random);
    board = without_blank_rows(board.transposed(), random).transposed();
  }
  return board;
}

int choose_pieces(int size, const Arguments& arguments, Random& random) {
  const Range wanted = arguments.range("k", {1, size});
  const auto fitting = [&](std::int64_t pieces) { return pieces < size ? pieces : size; };
  return static_cast<int>(random.between(fitting(wanted.low), fitting(wanted.high)));
}

std::string generate(const Arguments& arguments, Random& random) {
  const std::int64_t count = random.in(arguments.range("sets", {1, 1}));
  const Range sizes = arguments.range("n", {1, arguments.integer("max_n")});
  std::vector<rooks::DataSet> sets;
  for (const int size : sizes_in_order(arguments.text("order", "random"), count, sizes, random)) {
    const Board board = make_board(size, arguments, random);
    const int pieces = choose_pieces(size, arguments, random);
    sets.push_back({board, pieces});
  }
  return rooks::write(sets);
}

}  // namespace

int main(int argc, char** argv) { return run_generator(argc, argv, generate); }
