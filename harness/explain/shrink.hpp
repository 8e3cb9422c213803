// Makes a failing input smaller, step by step.
#pragma once

#include "explain/generic_steps.hpp"
#include "explain/search.hpp"
#include "explain/trials.hpp"

namespace gauntlet::explain {

// Offers the steps of the problem's shrinker, or else the first of its description, or else the
// generic ones. They need not be valid.
bool offer_steps(Trials& trials, const std::string& input, const Bounds& bounds,
                 const TakeStep& take);

struct Shrunk {
  Trial trial;
  bool minimal = false;
  bool guessed = false;
};

// `failure` is what the program did on the recipe's input. Every input on the way is valid, and
// the program fails on it in the same way.
Shrunk shrink(Trials& trials, const compile::Program& program, const Recipe& recipe, Trial failure,
              const SearchOptions& options);

}  // namespace gauntlet::explain
