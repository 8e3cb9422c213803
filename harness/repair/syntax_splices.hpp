// The small edits that may mend a file, given the first error that the compiler found in it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compile/messages.hpp"
#include "source/edits/edit.hpp"

namespace gauntlet::repair {

// Replaces `size` bytes at `offset` by `text`. Of two that leave as many oddities, the one with the
// lower `cost` is likelier. A cost of 1 weighs as much as two unevenly indented lines.
struct SyntaxSplice {
  source::Splice splice;
  double cost = 0;
};

std::vector<SyntaxSplice> syntax_splices(std::string_view text, source::Syntax syntax,
                                         const compile::Message& error);

}  // namespace gauntlet::repair
