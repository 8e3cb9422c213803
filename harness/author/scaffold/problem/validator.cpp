// Accepts only inputs that keep to the statement and to their group's bounds.
#include <gauntlet/program.hpp>

namespace {

using namespace gauntlet::kit;

void validate(Reader& input, const Arguments& bounds) {
  const std::int64_t max_value = bounds.integer("max_value");
  const std::int64_t count = input.integer("n", {1, bounds.integer("max_n")});
  input.newline();
  for (std::int64_t i = 0; i < count; ++i) {
    if (i > 0) {
      input.space();
    }
    input.integer("a number", {-max_value, max_value});
  }
  input.newline();
}

}  // namespace

int main(int argc, char** argv) { return run_validator(argc, argv, validate); }
