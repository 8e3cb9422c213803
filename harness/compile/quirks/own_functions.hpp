// The functions that a program in C or C++ defines itself. No build may replace them.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// A function that has to be renamed gets this in front. Students never see it in messages.
constexpr const char* kOwnPrefix = "gauntlet_own_";

// The fix that lets a program's own gcd and the like keep their calls. It is not optional.
constexpr const char* kOwnFunctionsFix = "own functions";

struct OwnFunction {
  std::string name;
  std::size_t least_arguments = 0;
  std::size_t most_arguments = 0;
  bool is_member = false;
  bool takes_own_class = false;
};

std::vector<OwnFunction> own_functions(Draft& draft);

// Whether the program defines a function of this name, and every call of the name may mean it.
bool means_own_function(Draft& draft, const std::string& name);

}  // namespace gauntlet::compile
