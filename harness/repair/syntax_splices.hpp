// The small edits that may mend a file, given the first error that the compiler found in it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compile/messages.hpp"
#include "source/lexer.hpp"

namespace gauntlet::repair {

// Replaces `size` bytes at `offset` by `text`. Of two that leave as many oddities, the one with the
// lower `cost` is likelier. A cost of 1 weighs as much as two unevenly indented lines.
struct SyntaxSplice {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string text;
  double cost = 0;

  std::string applied_to(std::string source) const { return source.replace(offset, size, text); }
};

std::vector<SyntaxSplice> syntax_splices(std::string_view text, source::Syntax syntax,
                                         const compile::Message& error);

}  // namespace gauntlet::repair
