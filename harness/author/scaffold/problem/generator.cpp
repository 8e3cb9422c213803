// Writes one input. `n` and `values` are ranges such as 1..10; they default to the bounds.
#include <gauntlet/program.hpp>

namespace {

using namespace gauntlet::kit;

std::string generate(const Arguments& arguments, Random& random) {
  const std::int64_t max_n = arguments.integer("max_n");
  const std::int64_t max_value = arguments.integer("max_value");
  const Range values = arguments.range("values", {-max_value, max_value});
  std::vector<std::int64_t> numbers(random.in(arguments.range("n", {max_n, max_n})));
  for (std::int64_t& number : numbers) {
    number = random.in(values);
  }
  return std::to_string(numbers.size()) + "\n" + line_of(numbers);
}

}  // namespace

int main(int argc, char** argv) { return run_generator(argc, argv, generate); }
