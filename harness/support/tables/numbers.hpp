// Reads a number in an export, which is spelled as the user's locale spells it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet::inline support {

struct LocalNumber {
  double value = 0;
  bool has_decimal_comma = false;
  bool is_ambiguous = false;  // as in 1,000: the mark was read as decimal, but may group thousands
  bool is_plain = false;      // it has only ASCII digits and at most a decimal point or comma
};

// Reads 1,234.50 and 1.234,50 and 1 234,50 and 1'234.50, in the digits of any script.
std::optional<LocalNumber> parse_local_number(std::string_view text);

// A spreadsheet takes an id such as 0413 for a number, and saves it as 413.
inline std::string without_leading_zeros(std::string id) {
  return id.erase(0, id.find_first_not_of('0'));
}

}  // namespace gauntlet::inline support
