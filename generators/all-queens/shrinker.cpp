// Lists the inputs of `all-queens` that are one step smaller: one value dropped or lowered.
#include <gauntlet/program.hpp>

#include "input.hpp"

namespace {

using namespace gauntlet::kit;

std::vector<std::string> shrink(Reader& input, const Arguments& /*bounds*/) {
  const std::vector<int> sizes = all_queens::read(input);
  std::vector<std::string> candidates;
  for (std::size_t index = 0; index < sizes.size() && sizes.size() > 1; ++index) {
    std::vector<int> kept = sizes;
    kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(index));
    offer(candidates, all_queens::write(kept));
  }
  // A mistake that needs a repeated value survives only if its copies are lowered together.
  for (const bool with_copies : {true, false}) {
    for (std::size_t index = 0; index < sizes.size(); ++index) {
      for (int lower = all_queens::smallest_size; lower < sizes[index]; ++lower) {
        std::vector<int> changed = sizes;
        for (int& size : changed) {
          size = with_copies && size == sizes[index] ? lower : size;
        }
        changed[index] = lower;
        offer(candidates, all_queens::write(changed));
      }
    }
  }
  return candidates;
}

}  // namespace

int main(int argc, char** argv) { return run_shrinker(argc, argv, shrink); }
