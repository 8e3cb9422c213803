// Makes a failing input smaller, step by step.
#pragma once

#include "stress/generic_steps.hpp"
#include "stress/search.hpp"
#include "stress/trials.hpp"

namespace gauntlet {

// Offers the steps of the problem's shrinker, or else the generic ones. They are not validated.
bool offer_steps(Trials& trials, const std::string& input, const Bounds& bounds,
                 const TakeStep& take);

struct Shrunk {
  Trial trial;
  bool minimal = false;
  bool guessed = false;
};

// `failure` is what the program did on the recipe's input. Every input on the way is valid, and
// the program fails on it in the same way.
Shrunk shrink(Trials& trials, const Program& program, const Recipe& recipe, Trial failure,
              const SearchOptions& options);

}  // namespace gauntlet
