// Draws the board of an input of `two-queens`.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

std::string draw(gauntlet::kit::Reader& input) {
  const gauntlet::kit::Board board = two_queens::read(input);
  return std::string("n = ").append(std::to_string(board.size())).append("\n").append(board.text());
}

}  // namespace

int main(int argc, char** argv) { return gauntlet::kit::run_picture(argc, argv, draw); }
