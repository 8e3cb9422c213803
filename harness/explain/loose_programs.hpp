// Stress tests with programs that are named on the command line instead of in a problem file.
#pragma once

#include <string>

#include "compile/resources.hpp"
#include "model/problem.hpp"

namespace gauntlet::explain {

// Each is a program's path, or empty. The generator's may be followed by its arguments.
struct LoosePrograms {
  std::string generator;
  std::string reference;
  std::string validator;
};

// Puts them in place of the problem's own.
void use_programs(const LoosePrograms& programs, Problem& problem);

// Finds out whether that generator takes its seed as `N` or as `seed=N`, and makes the call suit
// it. False if it prints the same input whatever the seed.
bool adapt_to_generator(compile::Resources& resources, Problem& problem);

}  // namespace gauntlet::explain
