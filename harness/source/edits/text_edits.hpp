// Edits of the texts that a program prints.
#pragma once

#include <string_view>
#include <vector>

#include "source/edits/edit.hpp"

namespace gauntlet::source {

// Edits that would bring `actual` nearer to `expected`. Their new text comes from `expected`.
std::vector<Edit> edits_towards(const Tree& tree, std::string_view actual,
                                std::string_view expected);
// Edits that take their text from the program itself, or only change its spacing.
std::vector<Edit> own_text_edits(const Tree& tree);

}  // namespace gauntlet::source
