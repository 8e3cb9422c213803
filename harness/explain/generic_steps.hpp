// The shrinker for problems that have none.
#pragma once

#include <functional>
#include <string>

namespace gauntlet::explain {

// Returns true to end the offers.
using TakeStep = std::function<bool(const std::string& smaller)>;

// Offers inputs with lines, tokens or columns dropped or a number lowered, the boldest first. Where
// an earlier number may count what is dropped, it is also offered lowered to match. Most are
// invalid, which is for the caller to find out. Returns whether `take` ended the offers.
bool offer_generic_steps(const std::string& input, const TakeStep& take);

}  // namespace gauntlet::explain
