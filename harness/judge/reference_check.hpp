// A test, a file or a rule can be wrong in a way that shows only when it is run. If the reference
// fails where a submission does, that failure may be the teacher's.
#pragma once

#include "compile/resources.hpp"
#include "model/result.hpp"

namespace gauntlet::judge {

// Runs the reference on the cases that the result has failed, and unsettles the result if it fails
// one too. Those runs are stored, so a class pays for each once.
void flag_failures_of_reference(compile::Resources& resources, const Suite& suite, Result& result);

}  // namespace gauntlet::judge
