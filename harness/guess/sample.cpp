#include "guess/sample.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace gauntlet::guess {

Sample::Sample(std::string_view text, Breaks breaks) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && !is_space(text[at])) ++at;
    if (at > start) tokens_.push_back(text.substr(start, at - start));
  }
  std::span<const std::string_view> rest = tokens_;
  while (breaks == Breaks::none ? !rest.empty() : !text.empty()) {
    std::string_view line = breaks == Breaks::none ? rest.front() : text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.ends_with('\r')) line.remove_suffix(1);
    std::size_t count = 0;
    while (count < rest.size() && rest[count].data() < line.data() + line.size()) ++count;
    if (count > 0 || breaks == Breaks::all) lines_.push_back({line, rest.first(count)});
    if (count > 0) end_ = lines_.size();
    rest = rest.subspan(count);
  }
  lines_.emplace_back();
}

bool Sample::has_blank_line() const {
  return std::ranges::any_of(std::span(lines_).first(end_),
                             [](const Line& line) { return line.tokens.empty(); });
}

Tokens column_of(const std::vector<const Line*>& lines, std::size_t place) {
  Tokens tokens;
  tokens.reserve(lines.size());
  for (const Line* line : lines) tokens.push_back(line->tokens[place]);
  return tokens;
}

bool is_numeral(std::string_view token) {
  const auto is_digits = [](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, is_digit);
  };
  if (token.starts_with('-')) token.remove_prefix(1);
  const std::size_t point = token.find('.');
  return is_digits(token.substr(0, point)) &&
         (point == std::string_view::npos || is_digits(token.substr(point + 1)));
}

std::optional<std::int64_t> plain_integer(std::string_view token) {
  const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
  if (digits.empty() || !is_digit(digits[0]) || (digits[0] == '0' && token != "0")) return {};
  return parse_integer(token);
}

}  // namespace gauntlet::guess
