// Which generator call makes each input of a search.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace gauntlet::explain {

struct Recipe {
  GeneratorCall call;
  Bounds bounds;
  std::uint64_t seed = 0;

  std::vector<std::string> arguments() const;
  // The generator's name and arguments, as they could be pasted into a shell.
  std::string text() const;
};

// The problem's bounds. One that only groups have comes from the last of those.
Bounds usual_bounds(const Problem& problem);

// The problem's `stress` calls, all without a seed. Without those, the description is asked for
// inputs of rising size, and the distinct calls of the groups follow.
std::vector<Recipe> stress_recipes(const Problem& problem);

// The recipe of input number `index`. Each call gets a few turns in a row, in order, over and over.
Recipe scheduled_recipe(const std::vector<Recipe>& recipes, const std::string& seed,
                        std::int64_t index);

}  // namespace gauntlet::explain
