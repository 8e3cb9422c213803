// Checks an input of `all-queens` against max_t and max_n.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

void validate(Reader& input, const Arguments& bounds) {
  int heavy = 0;
  for (const int size : all_queens::read(input, bounds.integer("max_t"), bounds.integer("max_n"))) {
    heavy += size > all_queens::largest_light_size ? 1 : 0;
  }
  input.require(heavy <= 1, "more than one N is above 10");
}

}  // namespace

int main(int argc, char** argv) { return run_validator(argc, argv, validate); }
