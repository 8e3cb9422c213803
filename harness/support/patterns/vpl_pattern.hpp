// The patterns of Moodle VPL's outputs: /PATTERN/FLAGS, in POSIX's extended syntax.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// The same pattern for RE2, or nothing if the output is of another kind. A flag other than i and m
// gives an invalid pattern.
std::optional<std::string> pattern_of_vpl_output(std::string_view output);

}  // namespace gauntlet::inline support
