// Draws each board of an input of `rooks`.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

std::string draw(gauntlet::kit::Reader& input) {
  std::string picture;
  for (const rooks::DataSet& set : rooks::read(input)) {
    picture.append(picture.empty() ? "n = " : "\nn = ").append(std::to_string(set.board.size()));
    picture.append(", k = ").append(std::to_string(set.pieces)).append("\n");
    picture.append(set.board.text());
  }
  return picture;
}

}  // namespace

int main(int argc, char** argv) { return gauntlet::kit::run_picture(argc, argv, draw); }
