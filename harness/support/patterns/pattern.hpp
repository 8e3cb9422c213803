// A teacher's patterns. RE2 searches in linear time, so no output can make a search hang.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

// Nothing if the pattern can be used.
std::optional<std::string> why_pattern_is_invalid(const std::string& pattern);

// The first part of the text that matches. ^ and $ match at the ends of each line.
std::optional<std::string_view> find_pattern(const std::string& pattern, std::string_view text,
                                             bool ignore_case);

// What each (?P<NAME>…) of the pattern holds in its first match, in any letter case.
std::map<std::string, std::string> named_parts(const std::string& pattern, std::string_view text);

// The pattern that matches just this text.
std::string literal_pattern(const std::string& text);

}  // namespace gauntlet::inline support
