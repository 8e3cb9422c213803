// Draws the board for each N of an input of `all-queens`.
#include <gauntlet/board.hpp>
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

std::string draw(gauntlet::kit::Reader& input) {
  std::string picture;
  for (const int size : all_queens::read(input)) {
    picture.append(picture.empty() ? "N = " : "\nN = ").append(std::to_string(size)).append("\n");
    picture.append(gauntlet::kit::Board(size, true).text());
  }
  return picture;
}

}  // namespace

int main(int argc, char** argv) { return gauntlet::kit::run_picture(argc, argv, draw); }
