// Finds a format of scanf or printf that cannot work with its argument.
#pragma once

#include <string>

#include "compile/messages.hpp"
#include "source/sources.hpp"

namespace gauntlet::explain {

// A sentence about the first such format that the compiler has warned of in the student's files. A
// mismatch that often does no harm, such as %d for a long, is left out.
std::string describe_wrong_format(const compile::Messages& messages, const source::Sources& own);

}  // namespace gauntlet::explain
