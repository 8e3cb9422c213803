// Checks an input of `two-queens` against max_n.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

void validate(Reader& input, const Arguments& bounds) {
  two_queens::read(input, bounds.integer("max_n"));
}

}  // namespace

int main(int argc, char** argv) { return run_validator(argc, argv, validate); }
