// The shrinker for problems that have none.
#pragma once

#include <functional>
#include <string>

namespace gauntlet::explain {

// Returns true to end the offers.
using TakeStep = std::function<bool(const std::string& smaller)>;

// Offers smaller inputs, the largest steps first: lines, tokens or columns are dropped, or a number
// is lowered. If an earlier number may be the count of what was dropped, the input is also offered
// with that number lowered to match. Most offers are invalid, and the caller has to check them.
// Returns whether `take` ended the offers.
bool offer_generic_steps(const std::string& input, const TakeStep& take);

}  // namespace gauntlet::explain
