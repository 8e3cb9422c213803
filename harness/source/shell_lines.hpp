// What the shell lines of a project's cases name and call.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace gauntlet::source {

// The paths and other words of the lines, without a leading "./".
std::set<std::string> words_in_lines(std::string lines);

// The first command in the shell line that cannot work in the sandbox, and why: "mvn, which needs
// the network".
std::optional<std::string> unusable_tool_in(std::string_view line);

}  // namespace gauntlet::source
