// Writes one input of `all-queens`.
//
//   t      how many values of N; 1 by default
//   n      their range; from 4 to max_n, but at most to 10, by default
//   order  of the values: random (default), rising, falling or repeated
//   with   a value that takes the place of one of them, such as the one large N
#include <gauntlet/program.hpp>
#include <gauntlet/sizes.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

std::string generate(const Arguments& arguments, Random& random) {
  const std::int64_t max_n = arguments.integer("max_n");
  const Range light{all_queens::smallest_size, max_n < all_queens::largest_light_size
                                                   ? max_n
                                                   : all_queens::largest_light_size};
  const std::int64_t count = random.in(arguments.range("t", {1, 1}));
  std::vector<int> sizes =
      sizes_in_order(arguments.text("order", "random"), count, arguments.range("n", light), random);
  if (arguments.has("with")) {
    const auto place = static_cast<std::size_t>(random.between(0, count - 1));
    sizes[place] = static_cast<int>(random.in(arguments.range("with")));
  }
  return all_queens::write(sizes);
}

}  // namespace

int main(int argc, char** argv) { return run_generator(argc, argv, generate); }
