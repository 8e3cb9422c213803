// The range that the numbers at one place of an input keep to, as a piece of a description.
#pragma once

#include <string>

#include "guess/numbers.hpp"

namespace gauntlet::guess {

// "1..min(100, n)". `rounds` has the round of the scope that each value stands in.
std::string range_of(const Numbers& values, const Rounds& rounds, const Scope& scope);
// The same for plain values, whose constant ends move outwards in a wide description.
std::string range_of_values(const Numbers& values, const Rounds& rounds, const Scope& scope);

}  // namespace gauntlet::guess
