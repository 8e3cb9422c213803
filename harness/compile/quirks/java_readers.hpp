// Java that opens standard input more than once.
#pragma once

#include "compile/quirks/draft.hpp"

namespace gauntlet::compile {

// At a keyboard, `new Scanner(System.in)` for each value works. From a file, the first one takes
// all.
void tolerate_several_readers(Draft& draft);

}  // namespace gauntlet::compile
