// GitHub's Markdown, for step summaries and release notes.
#pragma once

#include <cstddef>
#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// A table of groups and the failures of each result. It stops at the last part that fits in `limit`
// bytes, and says so.
std::string to_markdown(const Report& report, std::size_t limit = std::string::npos);

}  // namespace gauntlet::render
