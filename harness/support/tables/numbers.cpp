#include "support/tables/numbers.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "support/encoding/unicode.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

// Returns the digits of a whole number, or nothing if its groups are not thousands. India has
// groups of two before the last one.
std::optional<std::string> ungrouped(std::string whole) {
  std::ranges::replace_if(whole, [](char c) { return c == '.' || c == ','; }, ' ');
  const std::vector<std::string> groups = split(whole, ' ');
  for (std::size_t i = 1; i < groups.size(); ++i) {
    const bool fits = groups[i].size() == 3 || (groups[i].size() == 2 && i + 1 < groups.size());
    if (!fits || groups.front().empty()) return std::nullopt;
  }
  return join(groups, "");
}

}  // namespace

std::optional<LocalNumber> parse_local_number(std::string_view text) {
  std::string number = with_ascii_digits(trim_unicode(fold(text)));
  for (const char* grouping : {"'", "’", "٬"}) number = replace_all(number, grouping, " ");
  const bool has_arabic_point = contains(number, "٫");
  number = replace_all(replace_all(number, "٫", "."), "−", "-");
  if (number.find_first_not_of("-0123456789., ") != std::string::npos) return std::nullopt;

  // The last mark is the decimal one, unless it occurs twice.
  std::size_t mark = number.find_last_of(".,");
  if (mark != std::string::npos && number.find(number[mark]) != mark) mark = std::string::npos;
  const std::string whole = number.substr(0, mark);
  const std::string fraction = mark == std::string::npos ? "" : number.substr(mark + 1);
  const auto digits = ungrouped(whole);
  const auto value =
      digits ? parse_number(fraction.empty() ? *digits : *digits + "." + fraction) : std::nullopt;
  if (!value) return std::nullopt;
  const bool could_be_group = !whole.empty() && whole.size() <= 3 && whole.front() != '0';
  return LocalNumber{.value = *value,
                     .has_decimal_comma = mark != std::string::npos && number[mark] == ',',
                     .is_ambiguous = could_be_group && fraction.size() == 3 && !has_arabic_point,
                     .is_plain = number == trim(text) && digits == whole};
}

}  // namespace gauntlet::inline support
