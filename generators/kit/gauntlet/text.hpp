// Integers to and from the one spelling that test data allows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gauntlet::kit {

// False for anything but a 64-bit decimal integer with no plus sign, leading zero or "-0".
inline bool parse_integer(std::string_view text, std::int64_t& value) {
  const bool negative = text.starts_with('-');
  const std::string_view digits = text.substr(negative ? 1 : 0);
  if (digits.empty() || digits.size() > 19 || (digits[0] == '0' && text.size() > 1)) {
    return false;
  }
  std::uint64_t magnitude = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') {
      return false;
    }
    magnitude = magnitude * 10 + static_cast<std::uint64_t>(digit - '0');
  }
  if (magnitude > std::uint64_t{INT64_MAX} + (negative ? 1U : 0U)) {
    return false;
  }
  value = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
  return true;
}

// The numbers with single spaces between them and a newline at the end.
template <typename Numbers>
std::string line_of(const Numbers& numbers) {
  std::string line;
  for (const auto number : numbers) {
    if (!line.empty()) {
      line += ' ';
    }
    line += std::to_string(number);
  }
  line += '\n';
  return line;
}

}  // namespace gauntlet::kit
