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
  return std::ranges::find(items, wanted) != items.end();
}

// Splits at each separator, and keeps empty pieces.
std::vector<std::string> split(std::string_view text, char separator);
// Returns the lines without their LF or CRLF. A final line end adds no empty line.
std::vector<std::string> split_lines(std::string_view text);
// Splits at white space. Single or double quotes keep a word together.
std::vector<std::string> split_words(std::string_view text);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
// Formats a command so that it can be pasted into a shell. Use it only to show a command, never to
// run one.
std::string shell_words(const std::vector<std::string>& words);

// Both parse the whole text as a decimal number, so "010" is 10. They refuse infinity and NaN.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);
// Formats with at most `decimals` decimals and no trailing zeros: 40, 33.33.
std::string format_number(double value, int decimals = 2);
// Formats a count with its noun: "1 case", "2 cases".
std::string plural(std::size_t count, std::string_view noun);

// Orders runs of digits by value: "case2" before "case10".
bool natural_less(std::string_view left, std::string_view right);
// Words a remedy for an unknown word. It names the nearest choice if one is near, and otherwise
// lists them all.
std::string suggest(std::string_view word, const std::vector<std::string>& choices);

}  // namespace gauntlet::inline support
