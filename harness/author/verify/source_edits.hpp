// The small mistakes that could be made in a C or C++ source.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "author/verify/verification.hpp"

namespace gauntlet::author {

struct SourceEdit {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string replacement;
};

// Lists changed comparisons and operators, constants off by one, dropped statements and narrower
// integers, in source order. It looks only at tokens, so a few of the edits will not compile.
std::vector<SourceEdit> source_edits(std::string_view source);

std::string edited(std::string_view source, const SourceEdit& edit);
// Describes an edit for the teacher. The caller fills in `file`.
SourceChange describe_edit(std::string_view source, const SourceEdit& edit);

}  // namespace gauntlet::author
