// Small operations on text. Letter case means ASCII letter case.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::inline support {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string lowercase(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);

template <typename Item, typename Wanted>
bool has(const std::vector<Item>& items, const Wanted& wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

// Keeps empty pieces.
std::vector<std::string> split(std::string_view text, char separator);
// Without their LF or CRLF. A final line end adds no empty line.
std::vector<std::string> split_lines(std::string_view text);
// Splits at white space. Single or double quotes keep a word together.
std::vector<std::string> split_words(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// A command as it could be pasted into a shell. For showing, never for running.
std::string shell_words(const std::vector<std::string>& words);

// Both take the whole text, in decimal: "010" is 10. Infinity and NaN are not numbers.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);
// At most `decimals` decimals and no trailing zeros: 40, 33.33.
std::string format_number(double value, int decimals = 2);
// "1 case", "2 cases".
std::string plural(std::size_t count, std::string_view noun);

// Orders runs of digits by value: "case2" before "case10".
bool natural_less(std::string_view left, std::string_view right);
// A remedy for an unknown word: the nearest choice if one is near, else the list of them.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace gauntlet::inline support
