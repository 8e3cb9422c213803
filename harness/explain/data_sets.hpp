#pragma once

#include "explain/trials.hpp"

namespace gauntlet::explain {

// Whether the failing input can be cut into two valid ones, whose answers make up its answer and
// which the program both gets right. The cuts are those that the shrinker offers.
bool fails_only_together(Trials& trials, const compile::Program& program, const Trial& failure,
                         const Bounds& bounds);

}  // namespace gauntlet::explain
