// Renders a report as GitHub's Markdown, for step summaries and release notes.
#pragma once

#include <cstddef>
#include <string>

#include "model/result.hpp"

namespace gauntlet::render {

// Shows a table of groups and the failures of each result. Parts that do not fit in `limit` bytes
// are left out, and a last line says so.
std::string to_markdown(const Report& report, std::size_t limit = std::string::npos);

}  // namespace gauntlet::render
