// An edit of a solution, in the words of a verification.
#pragma once

#include <string_view>

#include "author/verify/verification.hpp"
#include "source/edits/edit.hpp"

namespace gauntlet::author {

// The caller fills in `file`.
SourceChange describe_change(std::string_view text, const source::Splice& splice);

}  // namespace gauntlet::author
